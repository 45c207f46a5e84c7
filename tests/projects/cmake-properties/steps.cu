#ifdef __CUDA_ARCH__
#include "step.h"
#endif

static_assert(sizeof GREETING == sizeof "two words");
__device__ int stepTotal;

__global__ void addSteps() {
#ifdef __CUDA_ARCH__
  atomicAdd(&stepTotal, step);
#endif
}

int sumOfSteps(int count) {
  addSteps<<<1, count>>>();
  int total = -1;
  cudaMemcpyFromSymbol(&total, stepTotal, sizeof total);
  return total;
}
