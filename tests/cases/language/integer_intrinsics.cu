// Bit counting, packed arithmetic and cache hints; DPX, min and max also on the host.
// ptx: (ld\.global\.cg[\s\S]*){2}
#include "parts/expect.h"

__device__ uchar4 bytes = {1, 2, 3, 4};
__device__ long number = 5;

__host__ __device__ void onBothSides(int one) {
  EXPECT(__vimax3_s32(one, 7, -2) == 7 && __viaddmin_s32_relu(one, -5, 3) == 0);
  EXPECT(__vimin3_u16x2(0x00010009, 0x00050002, 0x00070007 * one) == 0x00010002);
  EXPECT(min(-one, 1u) == 1 && max(2L, 3UL) == 3 && llmin(one, -4) == -4 && umax(one, 2) == 2);
  EXPECT(max(NAN, 1.0f * one) == 1 && min(2.0 * one, NAN) == 2 && abs(-1.5f * one) == 1.5f);
#if CUDART_VERSION >= 12080
  EXPECT(__nv_bswap64(one) == 1ull << 56 && __nv_bswap16(one) == 256);
#endif
}

__global__ void onDevice(int one) {
  onBothSides(one);
  EXPECT(__popc(7 * one) == 3 && __clz(one) == 31 && __ffsll(8 * one) == 4 &&
         __brev(one) == 1u << 31);
  EXPECT(__clz(one - 1) == 32 && __fns(0xf0, 0, 2 * one) == 5);
  EXPECT(__byte_perm(0x33221100 * one, 0x77665544, 0x7410) == 0x77441100);
  EXPECT(__funnelshift_l(0x80000000, one, 1) == 3 && __funnelshift_rc(0, one, 40) == 1);
  EXPECT(__mulhi(one << 30, 8) == 2 && __umul64hi(1ull << 63, 4 * one) == 2 &&
         __sad(one, 5, 1) == 5);
  EXPECT(__dp4a(0x01020304 * one, 0x01010101, 1) == 11 && __hadd(one, 4) == 2);
  EXPECT(__vaddus4(0xff010203, 0x01010101 * one) == 0xff020304 && __vmaxs2(0xffff0001, one) == 1);
  EXPECT((static_cast<__int128>(one) << 100) / (3 * one) >> 98 == 1);

  __stwb(&bytes, make_uchar4(5, 6, 7, 8));
  EXPECT(__ldcv(&bytes).w == 8 && __ldcs(&bytes).x == 5 && __ldlu(&bytes).y == 6);
  EXPECT(__ldcg(&number) == 5);
  __stcg(&number, 6);
  EXPECT(__ldcg(&number) == 6 && __ldca(&number) == 6);
}

__global__ void readOnly() { EXPECT(__ldg(&number) == 6 && __ldg(&bytes).z == 7); }

int main() {
  onBothSides(1);
  onDevice<<<1, 1>>>(1);
  readOnly<<<1, 1>>>();
  return verdict();
}
