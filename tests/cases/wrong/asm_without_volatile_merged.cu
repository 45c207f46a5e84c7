// nvcc keeps two asm statements apart even where text and inputs are the same and neither says
// volatile. Here each reads the carry of the sum before it; merged, the second carry is the first
// again.
// ptx: (?s)addc\.u32.*addc\.u32
#include <cstdio>

__device__ int result;

__device__ unsigned addAndCarry(unsigned& total, unsigned term) {
  unsigned carry;
  asm("add.cc.u32 %0, %0, %1;" : "+r"(total) : "r"(term));
  asm("addc.u32 %0, 0, 0;" : "=r"(carry));
  return carry;
}

__global__ void addTwice(unsigned total, unsigned first, unsigned second) {
  const unsigned firstCarry = addAndCarry(total, first);
  const unsigned secondCarry = addAndCarry(total, second);
  result = 100 * total + 10 * firstCarry + secondCarry;
}

int main() {
  addTwice<<<1, 1>>>(0xffffffffu, 3, 5);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 710) return 0;
  std::printf("got %d (%s), wanted 710\n", got, cudaGetErrorName(status));
  return 1;
}
