// A class converts to float and has its own operator*. For an int on the right, nvcc picks that
// one over the built-in one.
// error: cast the operands
#include <cstdio>

__device__ int result;

struct Fixed {
  float value;
  __device__ operator float() const { return value; }
};
__device__ Fixed operator*(Fixed a, float b) { return {a.value * b}; }

__global__ void scale(float value) { result = (Fixed{value} * 3).value; }

int main() {
  scale<<<1, 1>>>(7.f);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 21) return 0;
  std::printf("got %d (%s), wanted 21\n", got, cudaGetErrorName(status));
  return 1;
}
