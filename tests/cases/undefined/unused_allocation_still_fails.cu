// malloc of more than the device heap holds must give null, also where the block is only tested and
// freed.
// ptx: call[^;]*malloc
#include <cstdio>

__device__ int result;

__global__ void fits(size_t bytes) {
  void* block = malloc(bytes);
  result = block ? 1 : 2;
  free(block);
}

int main() {
  fits<<<1, 1>>>(size_t{1} << 30);
  int got = 0;
  const cudaError_t status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  std::printf("a gigabyte %s, wanted: does not fit (%s)\n", got == 2 ? "does not fit" : "fits",
              cudaGetErrorName(status));
  return status == cudaSuccess && got == 2 ? 0 : 1;
}
