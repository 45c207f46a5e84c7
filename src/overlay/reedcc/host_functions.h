// Functions that nvcc gives to host code too, and clang's wrapper to device code alone.
#pragma once

#define __REEDCC_MIN_MAX(_Result, _Left, _Right)                          \
  static inline _Result min(_Left __left, _Right __right) {               \
    const _Result __first = __left, __second = __right;                   \
    return __second < __first || __first != __first ? __second : __first; \
  }                                                                       \
  static inline _Result max(_Left __left, _Right __right) {               \
    const _Result __first = __left, __second = __right;                   \
    return __second > __first || __first != __first ? __second : __first; \
  }
#define __REEDCC_MIN_MAX_PAIRS(_Weaker, _Stronger)  \
  __REEDCC_MIN_MAX(_Weaker, _Weaker, _Weaker)       \
  __REEDCC_MIN_MAX(_Stronger, _Stronger, _Stronger) \
  __REEDCC_MIN_MAX(_Stronger, _Weaker, _Stronger)   \
  __REEDCC_MIN_MAX(_Stronger, _Stronger, _Weaker)
__REEDCC_MIN_MAX_PAIRS(int, unsigned)
__REEDCC_MIN_MAX_PAIRS(long, unsigned long)
__REEDCC_MIN_MAX_PAIRS(long long, unsigned long long)
__REEDCC_MIN_MAX_PAIRS(float, double)
#undef __REEDCC_MIN_MAX_PAIRS
#undef __REEDCC_MIN_MAX

#define __REEDCC_NAMED_MIN_MAX(prefix, _Type)                                                   \
  static inline _Type prefix##min(_Type __left, _Type __right) { return min(__left, __right); } \
  static inline _Type prefix##max(_Type __left, _Type __right) { return max(__left, __right); }
__REEDCC_NAMED_MIN_MAX(u, unsigned)
__REEDCC_NAMED_MIN_MAX(ll, long long)
__REEDCC_NAMED_MIN_MAX(ull, unsigned long long)
#undef __REEDCC_NAMED_MIN_MAX

static inline float erfinv(float __value) { return erfinvf(__value); }
#ifndef _WIN32
static inline float exp10(float __value) { return exp10f(__value); }
static inline float j0(float __value) { return j0f(__value); }
static inline float j1(float __value) { return j1f(__value); }
static inline float jn(int __order, float __value) { return jnf(__order, __value); }
static inline float y0(float __value) { return y0f(__value); }
static inline float y1(float __value) { return y1f(__value); }
static inline float yn(int __order, float __value) { return ynf(__order, __value); }
static inline void sincos(float __angle, float* __sine, float* __cosine) {
  sincosf(__angle, __sine, __cosine);
}
#endif

#if __REEDCC_TOOLKIT >= 12080
static inline unsigned short __nv_bswap16(unsigned short __value) {
  return __builtin_bswap16(__value);
}
static inline unsigned __nv_bswap32(unsigned __value) { return __builtin_bswap32(__value); }
static inline unsigned long long __nv_bswap64(unsigned long long __value) {
  return __builtin_bswap64(__value);
}
#endif

// The DPX functions (__vimax3_s32 and its kin): the toolkit's header once more, as the host sees
// it.
#pragma push_macro("__CUDA_ARCH__")
#pragma push_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")
#pragma push_macro("__device__")
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#undef __CUDA_ARCH__
#undef __CUDA_AND_AT_LEAST_SM_70__
#undef __CUDA_AND_AT_LEAST_SM_75__
#undef __CUDA_AND_AT_LEAST_SM_90__
#undef __DEVICE_FUNCTIONS_HPP__
#undef __device__
#define __device__
#include <crt/device_functions.hpp>
#pragma pop_macro("__device__")
#pragma pop_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")
#pragma pop_macro("__CUDA_ARCH__")
