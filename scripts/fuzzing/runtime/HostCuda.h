// As much of CUDA as the grammars use, so that a plain C++ compiler can build their kernels.
#include "Threads.h"

#define __global__
#define __device__
#define __constant__
#define __grid_constant__
#define __launch_bounds__(threads, blocks)
#define __shared__ static
#define __noinline__
#define __forceinline__ inline

extern "C" unsigned dynamic_words[], dynamic_alias[];

inline void __syncthreads() { meetBlock(false, &blockIdx); }
inline int __syncthreads_count(int holds) { return meetBlock(holds != 0, &blockIdx); }
inline int __syncthreads_or(int holds) { return __syncthreads_count(holds) != 0; }
inline void __syncwarp(unsigned mask = ~0U) { meetWarp(mask, 0); }
inline void __threadfence_block() {}

inline unsigned fromLane(unsigned mask, unsigned value, unsigned width, unsigned source) {
  const unsigned lane = threadIdx.x % 32;
  return meetWarp(mask, value)[source < width ? lane - lane % width + source : lane];
}
inline unsigned __shfl_sync(unsigned mask, unsigned value, unsigned source, unsigned width = 32) {
  return fromLane(mask, value, width, source % width);
}
inline unsigned __shfl_up_sync(unsigned mask, unsigned value, unsigned by, unsigned width = 32) {
  return fromLane(mask, value, width, threadIdx.x % width - by);
}
inline unsigned __shfl_down_sync(unsigned mask, unsigned value, unsigned by, unsigned width = 32) {
  return fromLane(mask, value, width, threadIdx.x % width + by);
}
inline unsigned __shfl_xor_sync(unsigned mask, unsigned value, unsigned flip) {
  return fromLane(mask, value, 32, threadIdx.x % 32 ^ flip);
}

extern "C" unsigned nvvm_vote_ballot_sync(unsigned, unsigned char);
extern "C" unsigned nvvm_match_any_sync_i32(unsigned, unsigned);
inline unsigned __ballot_sync(unsigned mask, int holds) {
  return nvvm_vote_ballot_sync(mask, holds != 0);
}
inline int __any_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) != 0; }
inline int __all_sync(unsigned mask, int holds) { return __ballot_sync(mask, holds) == mask; }
#define __match_any_sync nvvm_match_any_sync_i32

inline unsigned atomicAdd(unsigned* to, unsigned x) { return (*to += x) - x; }
inline unsigned atomicXor(unsigned* to, unsigned x) { return (*to ^= x) ^ x; }

#define __popc __builtin_popcount
#define __ffs __builtin_ffs
#define __clz __builtin_clz
#define memcpy __builtin_memcpy
#define memset __builtin_memset
#define abs __builtin_abs
#define fabsf __builtin_fabsf
#define fmaf __builtin_fmaf
#define logbf __builtin_logbf
#define nextafterf __builtin_nextafterf
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }

using __half = _Float16;
inline __half __float2half(float x) { return x; }
inline float __half2float(__half x) { return x; }
inline unsigned short __half_as_ushort(__half x) { return __builtin_bit_cast(unsigned short, x); }
inline __half __hadd(__half x, __half y) { return x + y; }
inline __half __hmul(__half x, __half y) { return x * y; }

extern "C" unsigned ptx_add_cc_u32_0_1_2(unsigned, unsigned);
extern "C" unsigned ptx_addc_cc_u32_0_1_2(unsigned, unsigned);
extern "C" unsigned ptx_addc_u32_0_1_2(unsigned, unsigned);
#define PTX_BARRIER() __syncthreads()
#define PTX_MUL_HI(to, x, y) (to = 1ULL * (x) * (y) >> 32)
#define PTX_VOLATILE_MUL_HI PTX_MUL_HI
#define PTX_LOAD(to, from) (to = *(from))
#define PTX_SHOW_ROW(to, x) (to = (x))
#define PTX_SHOW_DESCRIPTOR PTX_SHOW_ROW
#define SHARED_ADDRESS(pointer) unsigned(reinterpret_cast<unsigned long long>(pointer))
#define PTX_ADD_CC(to, x, y) (to = ptx_add_cc_u32_0_1_2(x, y))
#define PTX_ADDC_CC(to, x, y) (to = ptx_addc_cc_u32_0_1_2(x, y))
#define PTX_ADDC(to, x, y) (to = ptx_addc_u32_0_1_2(x, y))
