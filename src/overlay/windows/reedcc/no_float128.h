// clang 22 returns a __float128 in a register, and MinGW's libgcc and libquadmath through memory,
// so arithmetic on one overwrites its operands or crashes. Libraries are told that the type is
// missing, as it is with MSVC, and a program that names it is refused.
#pragma once

#undef __FLOAT128__
#undef __SIZEOF_FLOAT128__

// clang-format off
#define __float128 _Pragma("GCC error \"for Windows, reedcc has no __float128 on the host and no 128-bit floats in device code; use double, as with nvcc there, or long double\"") __float128
// clang-format on
