// An "n" operand of asm is an integral_constant parameter, which converts to its number.
// ptx: add\.s32 .*, 37;
#include <cstdio>

__device__ int result;

#include <cuda/std/type_traits>

template <int N>
__device__ int plus(int value, cuda::std::integral_constant<int, N> step) {
  asm("add.s32 %0, %0, %1;" : "+r"(value) : "n"(step));
  return value;
}

__global__ void run(int value) { result = plus(value, cuda::std::integral_constant<int, 37>{}); }

int main() {
  run<<<1, 1>>>(5);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 42) return 0;
  std::printf("got %d (%s), wanted 42\n", got, cudaGetErrorName(status));
  return 1;
}
