// Threads exchange values through global memory that the kernel takes as a __restrict__ pointer.
// Unmodified clang 22 assumes the barrier cannot read that memory, and drops the first store.
// ptx: st\.global[\s\S]*(bar|barrier)\.sync[\s\S]*ld\.global
#include "../language/parts/expect.h"

__global__ void swapPairs(int* __restrict__ scratch) {
  scratch[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  const int received = scratch[threadIdx.x ^ 1];
  __syncthreads();
  scratch[threadIdx.x] = 0;
  EXPECT(received == (threadIdx.x ^ 1) + 1);
}

int main() {
  int* scratch;
  cudaMalloc(&scratch, 64 * sizeof(int));
  swapPairs<<<1, 64>>>(scratch);
  return verdict();
}
