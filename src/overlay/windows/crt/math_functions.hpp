// The toolkit takes _WIN32 to mean MSVC's C library, and then defines isnan, signbit and others
// that clash with MinGW's. Its other branch fits. No include guard: clang reads the file three
// times, under different macros.

#ifndef REEDCC_HOST_ISINF
#define REEDCC_HOST_ISINF
// The one function of glibc in that branch that MinGW lacks.
static inline int __isinf(double value) { return __builtin_isinf(value); }
#endif

#pragma push_macro("_WIN32")
#undef _WIN32
#include_next <crt/math_functions.hpp>
#pragma pop_macro("_WIN32")
