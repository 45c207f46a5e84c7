// Atomic functions of every width and scope, also where the result is not used.
// ptx: atom[.a-z]*\.sys\.max\.u64
// no-ptx: fence\.sc\.sys|membar
#include "parts/expect.h"

struct __align__(16) Wide {
  long long low, high;
};

__device__ int whole;
__device__ unsigned wrapping;
__device__ unsigned long long large;
__device__ unsigned short small[2];
__device__ double real;
__device__ float2 pair;
__device__ float4 quad;
__device__ Wide wide;

__global__ void update() {
  atomicAdd(&whole, 3);
  atomicSub_block(&whole, 1);
  atomicInc(&wrapping, 9);
  atomicOr_system(&large, 1ull << (threadIdx.x + 32));
  atomicAdd(&real, 0.5);
  atomicAdd(&pair, make_float2(1, 2));
  atomicAdd_system(&quad, make_float4(1, 2, 3, 4));
}

__global__ void inspect() {
  EXPECT(whole == 64 && wrapping == 2 && large == 0xffffffff00000000 && real == 16);
  EXPECT(pair.y == 64 && quad.w == 128);
  EXPECT(atomicMin(&whole, -1) == 64 && atomicMax(&whole, 5) == -1 && atomicExch(&whole, 6) == 5);
  EXPECT(atomicAnd(&whole, 3) == 6 && atomicXor(&whole, 3) == 2 && atomicCAS(&whole, 1, 0) == 1);
  EXPECT(atomicDec(&wrapping, 9) == 2 && atomicCAS(&small[1], 0, 7) == 0 && small[1] == 7);
  EXPECT(atomicMax_system(&large, 1) && atomicMin_block(&wrapping, ~0u) == 1);
  EXPECT(large == 0xffffffff00000000 && wrapping == 1);
  EXPECT(atomicExch(&wide, Wide{1, 2}).high == 0);
  EXPECT(atomicCAS(&wide, Wide{1, 2}, Wide{3, 4}).high == 2 && wide.high == 4);
}

int main() {
  update<<<1, 32>>>();
  inspect<<<1, 1>>>();
  return verdict();
}
