// A file that includes no <stdint.h> defines uint64_t itself, as the type that atomicAdd takes.
// nvcc does not declare the name unasked.
#include <cstdio>

__device__ int result;

typedef unsigned long long uint64_t;

__device__ uint64_t hashes;

__global__ void count() { result = atomicAdd(&hashes, uint64_t(5)) + 5; }

int main() {
  count<<<1, 1>>>();
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 5) return 0;
  std::printf("got %d (%s), wanted 5\n", got, cudaGetErrorName(status));
  return 1;
}
