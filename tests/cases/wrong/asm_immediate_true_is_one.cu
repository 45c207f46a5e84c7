// A bool that is an "n" operand of inline PTX is written as 1 when true, where LLVM writes -1.
// ptx: add\.s32 t, %r\d+, 1;
#include <cstdio>

__device__ int result;

template <bool RoundUp>
__device__ int halve(int value) {
  int half;
  asm("{ .reg .s32 t; add.s32 t, %1, %2; shr.s32 %0, t, 1; }"
      : "=r"(half)
      : "r"(value), "n"(RoundUp));
  return half;
}

__global__ void run(int value) { result = halve<true>(value); }

int main() {
  run<<<1, 1>>>(7);
  int got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  const cudaError_t status = cudaGetLastError();
  std::printf("got %d, wanted 4 (%s)\n", got, cudaGetErrorName(status));
  return status == cudaSuccess && got == 4 ? 0 : 1;
}
