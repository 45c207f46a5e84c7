// Device code that calls into another file: reedcc -rdc=true main.cu steps.cu
#include "../check.h"

extern __device__ int longest;
__device__ int collatzSteps(unsigned number);

__global__ void findLongest() { atomicMax(&longest, collatzSteps(threadIdx.x + 1)); }

int main() {
  requireGpu();
  findLongest<<<1, 100>>>();
  finishKernels();
  int steps = 0;
  require(cudaMemcpyFromSymbol(&steps, longest, sizeof steps), "cudaMemcpyFromSymbol");
  return report("longest Collatz chain up to 100", steps, 118);
}
