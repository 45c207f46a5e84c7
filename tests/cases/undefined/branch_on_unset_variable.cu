// A kernel tests a variable that was never set. nvcc takes one side of the branch and keeps the
// rest of the kernel; it must not vanish whole.
// ptx: st\.global
#include <cstdio>

__device__ int result;

__device__ int trace;

__global__ void scale(int value) {
  int traceLevel;
  if (traceLevel == 3) trace = value;
  result = value * 7;
}

int main() {
  scale<<<1, 1>>>(6);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 42) return 0;
  std::printf("got %d (%s), wanted 42\n", got, cudaGetErrorName(status));
  return 1;
}
