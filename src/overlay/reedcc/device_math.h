// The device's <cmath>, and the math functions that clang lacks.
#pragma once

#define pow __reedcc_unused_pow
static __REEDCC_BUILTIN double pow(double __base, double __exponent) {
  return __nv_pow(__base, __exponent);
}
#include <__clang_cuda_cmath.h>
#undef pow

static __REEDCC_BUILTIN float pow(float __base, float __exponent) {
  return powf(__base, __exponent);
}

// Any other pair of numbers is raised in double.
template <class _Base, class _Exponent>
static __REEDCC_BUILTIN
    typename __clang_cuda_enable_if<__is_arithmetic(_Base) && __is_arithmetic(_Exponent),
                                    double>::type
    pow(_Base __base, _Exponent __exponent) {
  return __nv_pow(__base, __exponent);
}

namespace std {
using ::pow;
}

static __REEDCC_BUILTIN double nan(const char* __tag) {
  return __nv_nan(reinterpret_cast<const signed char*>(__tag));
}

static __REEDCC_BUILTIN float nanf(const char* __tag) {
  return __nv_nanf(reinterpret_cast<const signed char*>(__tag));
}

#if __REEDCC_TOOLKIT >= 12080
#define __REEDCC_HAS_FAST_TANH  // The plugin asks.
extern "C" __device__ float __nv_fast_tanhf(float);
static __REEDCC_BUILTIN float __tanhf(float __value) { return __nv_fast_tanhf(__value); }
#endif
