// In device code nvcc takes a const floating-point variable as a constant, also for the size of a
// shared array.
#include <cstdio>

__device__ int result;

__global__ void window() {
  const float sigma = 1.5f;
  const int radius = 4 * sigma;
  __shared__ int taps[2 * radius + 1];
  taps[threadIdx.x] = 1;
  result = taps[0] * sizeof taps / sizeof taps[0];
}

int main() {
  window<<<1, 1>>>();
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 13) return 0;
  std::printf("got %d (%s), wanted 13\n", got, cudaGetErrorName(status));
  return 1;
}
