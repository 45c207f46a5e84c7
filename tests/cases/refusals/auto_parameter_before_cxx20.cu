// nvcc takes auto as the type of a device function's parameter in C++17.
// error: compile with -std=c\+\+20
#include <cstdio>

__device__ int result;

__device__ int squared(auto value) { return value * value; }

__global__ void run() { result = squared(3) + squared(2.f); }

int main() {
  run<<<1, 1>>>();
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 13) return 0;
  std::printf("got %d (%s), wanted 13\n", got, cudaGetErrorName(status));
  return 1;
}
