// A pointer to a local array is used after the block that declared the array. With nvcc the values
// are still there.
// ptx: st\.global
#include <cstdio>

__device__ int result;

__global__ void pick(int base, int which) {
  const int* weights;
  {
    int table[4] = {base, base * 2, base * 3, base * 4};
    weights = table;
  }
  result = weights[which];
}

int main() {
  pick<<<1, 1>>>(5, 2);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 15) return 0;
  std::printf("got %d (%s), wanted 15\n", got, cudaGetErrorName(status));
  return 1;
}
