// Atomics, warp operations and barriers. No result depends on the order in which threads run.
#include <cooperative_groups.h>
#include <cuda_fp16.h>

#include "harness.cuh"

constexpr u32 wholeWarp = 0xffffffff;

KERNEL(atomic_add, u32, u32) { atomicAdd(out + b % 61, a); }
KERNEL(atomic_add64, u64, u64) { atomicAdd(out + b % 61, a); }
KERNEL(atomic_subtract, int, int) { atomicSub(out + i % 61, a); }
// Sums of small whole numbers are exact in any order.
KERNEL(atomic_add_float, u32, float) { atomicAdd(out + b % 61, float(a % 100)); }
KERNEL(atomic_add_double, u32, double) { atomicAdd(out + b % 61, double(a)); }
KERNEL(atomic_add_half, u32, u16) {
  atomicAdd(reinterpret_cast<__half*>(out) + i % 1024, __uint2half_rn(a % 8));
}
KERNEL(atomic_add_denormal, float, float) {
  out[i] = a;
  atomicAdd(out + i, b);
}
KERNEL(atomic_extremes, int, int) {
  atomicMin(out + i % 61, a);
  atomicMax(out + 64 + i % 61, a);
}
KERNEL(atomic_extremes64, u64, u64) { atomicMax(out + i % 61, a); }
KERNEL(atomic_bits, u32, u32) {
  atomicOr(out + i % 4096, a & b & c);
  atomicXor(out + 4096 + i % 61, a);
}
KERNEL(atomic_wrap, u32, u32) {
  atomicInc(out + a % 61, 17);
  atomicDec(out + 64 + a % 61, 17);
}
KERNEL(atomic_returns, u32, u32) {
  out[i] = a;
  const u32 before = atomicExch(out + i, b);
  const u32 masked = atomicAnd(out + i, c);
  out[i] += before * 3 + masked * 5 + atomicCAS(out + i, b & c & ~1u, a);
}
KERNEL(atomic_swap_loop, u64, u64) {
  u64* slot = out + i % 509;
  for (u64 seen = 0, expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(slot, expected, expected + a);
  }
}
KERNEL(atomic_scopes, u32, u32) {
  atomicAdd_block(out + blockIdx.x, a);
  atomicMax_system(out + 64 + i % 7, b);
}
KERNEL(atomic_shared, u32, u32) {
  __shared__ u32 bins[blockSize];
  bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(bins + a % blockSize, b);
  __syncthreads();
  out[i] = bins[threadIdx.x];
}

MAP(shuffle, u32, u32, __shfl_sync(wholeWarp, a, b % 32))
MAP(shuffle_up, float, float, __shfl_up_sync(wholeWarp, a, 3))
MAP(shuffle_down_in_eights, double, double, __shfl_down_sync(wholeWarp, a, 2, 8))
MAP(shuffle_across, u64, u64, __shfl_xor_sync(wholeWarp, a, 21))
MAP(ballot, u32, u32, __ballot_sync(wholeWarp, a & 1))
MAP(vote, u32, u32, !!__all_sync(wholeWarp, a % 32) | !!__any_sync(wholeWarp, b % 64 == 5) << 1)
MAP(match, u64, u32, __match_any_sync(wholeWarp, a % 5))
#if __CUDA_ARCH_LIST__ >= 800
MAP(reduce, int, int, __reduce_add_sync(wholeWarp, a) ^ __reduce_min_sync(wholeWarp, b))
#endif
KERNEL(shuffle_when_divergent, u32, u32) {
  const u32 odd = __ballot_sync(wholeWarp, a & 1);
  if (a & 1) out[i] = __shfl_sync(odd, b, __ffs(odd) - 1);
}
KERNEL(warp_sum, float, float) {
  for (int distance = 16; distance > 0; distance /= 2) a += __shfl_xor_sync(wholeWarp, a, distance);
  out[i] = a;
}
KERNEL(barrier_votes, u32, u32) {
  const int count = __syncthreads_count(a & 1);
  const int all = __syncthreads_and(b % 512);
  out[i] = count << 2 | !!all << 1 | !!__syncthreads_or(c % 512 == 7);
}
KERNEL(block_scan, u32, u32) {
  __shared__ u32 sums[blockSize];
  for (unsigned distance = 1; distance < blockSize; distance *= 2) {
    sums[threadIdx.x] = a;
    __syncthreads();
    if (threadIdx.x >= distance) a += sums[threadIdx.x - distance];
    __syncthreads();
  }
  out[i] = a;
}
KERNEL(tiles, u32, u32) {
  namespace groups = cooperative_groups;
  const auto tile = groups::tiled_partition<8>(groups::this_thread_block());
  out[i] = tile.shfl(a, 3) + tile.ballot(b & 1) + tile.meta_group_rank();
}
