// nvcc lets device printf take a struct, such as a one-word wrapper.
#include <cstdio>

__device__ int result;

struct Id {
  int value;
};

__global__ void report(Id id) {
  printf("item %d\n", id);
  result = id.value;
}

int main() {
  report<<<1, 1>>>(Id{31});
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 31) return 0;
  std::printf("got %d (%s), wanted 31\n", got, cudaGetErrorName(status));
  return 1;
}
