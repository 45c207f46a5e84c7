// The attributes that came with CUDA 12.5 and 13.
#include "parts/expect.h"

#if __CUDACC_VER_MAJOR__ >= 13
__device__ __nv_pure__ __noinline__ int square(int value) { return value * value; }

__device__ __local_maxnreg__(32) int twice(int value) { return 2 * value; }
__device__ int (*operation)(int) = twice;

__global__ void __block_size__((32, 2, 1), (2, 1, 1)) sized(int three) {
  EXPECT(blockDim.x == 32 && blockDim.y == 2 && __clusterDim().x == 2 && gridDim.x == 6);
  int six;
#pragma nv_abi preserve_n_data(16)
  six = operation(three);
  EXPECT(square(three) == 9 && six == 6);
}

int main() {
  sized<<<3>>>(3);
  return verdict();
}
#else
int main() { return verdict(); }
#endif
