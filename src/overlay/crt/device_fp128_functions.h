// The toolkit's header declares functions that only nvcc can supply.
#pragma once

#define __REEDCC_NO_QUAD(name)                                                   \
  template <class... _Arguments>                                                 \
  __device__ double __nv_fp128_##name(_Arguments...) __attribute__((unavailable( \
      "reedcc has no 128-bit floats in device code; compile this file with nvcc and link it")));
// clang-format off
__REEDCC_NO_QUAD(acos) __REEDCC_NO_QUAD(acosh) __REEDCC_NO_QUAD(add) __REEDCC_NO_QUAD(asin)
__REEDCC_NO_QUAD(asinh) __REEDCC_NO_QUAD(atan) __REEDCC_NO_QUAD(atanh) __REEDCC_NO_QUAD(ceil)
__REEDCC_NO_QUAD(copysign) __REEDCC_NO_QUAD(cos) __REEDCC_NO_QUAD(cosh) __REEDCC_NO_QUAD(div)
__REEDCC_NO_QUAD(exp) __REEDCC_NO_QUAD(exp10) __REEDCC_NO_QUAD(exp2) __REEDCC_NO_QUAD(exp2p2f)
__REEDCC_NO_QUAD(expm1) __REEDCC_NO_QUAD(fabs) __REEDCC_NO_QUAD(fdim) __REEDCC_NO_QUAD(floor)
__REEDCC_NO_QUAD(fma) __REEDCC_NO_QUAD(fmax) __REEDCC_NO_QUAD(fmin) __REEDCC_NO_QUAD(fmod)
__REEDCC_NO_QUAD(frexp) __REEDCC_NO_QUAD(hypot) __REEDCC_NO_QUAD(ilogb) __REEDCC_NO_QUAD(isnan)
__REEDCC_NO_QUAD(isunordered) __REEDCC_NO_QUAD(ldexp) __REEDCC_NO_QUAD(log) __REEDCC_NO_QUAD(log10)
__REEDCC_NO_QUAD(log1p) __REEDCC_NO_QUAD(log2) __REEDCC_NO_QUAD(modf) __REEDCC_NO_QUAD(mul)
__REEDCC_NO_QUAD(pow) __REEDCC_NO_QUAD(remainder) __REEDCC_NO_QUAD(rint) __REEDCC_NO_QUAD(round)
__REEDCC_NO_QUAD(sin) __REEDCC_NO_QUAD(sinh) __REEDCC_NO_QUAD(sinhinh) __REEDCC_NO_QUAD(sqrt)
__REEDCC_NO_QUAD(sub) __REEDCC_NO_QUAD(tan) __REEDCC_NO_QUAD(tanh) __REEDCC_NO_QUAD(trunc)
// clang-format on
#undef __REEDCC_NO_QUAD
