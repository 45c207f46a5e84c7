// IEEE arithmetic, in every rounding mode, and conversions.
#include "harness.cuh"

#define OPERATORS(Real) \
  MAP(add_##Real, Real, Real, a + b)                   \
  MAP(subtract_##Real, Real, Real, a - b)                   \
  MAP(multiply_##Real, Real, Real, a * b)                   \
  MAP(divide_##Real, Real, Real, a / b)                   \
  MAP(reciprocal_##Real, Real, Real, 1 / a)                   \
  MAP(divide_by_constant_##Real, Real, Real, a / 3)                   \
  MAP(sum_in_order_##Real, Real, Real, a + b + c - a)                   \
  MAP(fused_##Real, Real, Real, a * b + c)                   \
  MAP(fused_difference_##Real, Real, Real, c - a * b)                   \
  MAP(polynomial_##Real, Real, Real, ((a * Real(0.3) + b) * a + c) * a + 1)                   \
  MAP(two_products_##Real, Real, Real, a * b + c * a)                   \
  MAP(three_products_##Real, Real, Real, a * a + b * b + c * c)                   \
  MAP(difference_of_products_##Real, Real, Real, a * b - c * c)                   \
  MAP(compare_##Real, Real, int, (a < b) | (a >= b) << 1 | (a == b) << 2 | (a != a) << 3)                   \
  MAP(select_##Real, Real, Real, a < b ? a : b)                   \
  MAP(to_int_##Real, Real, int, int(a))                   \
  MAP(to_unsigned_##Real, Real, u32, u32(a))                   \
  MAP(to_int64_##Real, Real, i64, i64(a))                   \
  MAP(to_unsigned64_##Real, Real, u64, u64(a))                   \
  MAP(from_int_##Real, int, Real, Real(a))                   \
  MAP(from_unsigned64_##Real, u64, Real, Real(a))

OPERATORS(float)
OPERATORS(double)
MAP(widen, float, double, a)
MAP(narrow, double, float, float(a))

// One kernel for each rounding mode.
#define ROUNDED(name, In, Out, ...) \
  MAP(name##_rn, In, Out, __##name##_rn(__VA_ARGS__))                               \
  MAP(name##_rz, In, Out, __##name##_rz(__VA_ARGS__))                               \
  MAP(name##_ru, In, Out, __##name##_ru(__VA_ARGS__))                               \
  MAP(name##_rd, In, Out, __##name##_rd(__VA_ARGS__))

ROUNDED(fadd, float, float, a, b)
ROUNDED(fsub, float, float, a, b)
ROUNDED(fmul, float, float, a, b)
ROUNDED(fdiv, float, float, a, b)
ROUNDED(fmaf, float, float, a, b, c)
ROUNDED(frcp, float, float, a)
ROUNDED(fsqrt, float, float, a)
ROUNDED(dadd, double, double, a, b)
ROUNDED(dsub, double, double, a, b)
ROUNDED(dmul, double, double, a, b)
ROUNDED(ddiv, double, double, a, b)
ROUNDED(fma, double, double, a, b, c)
ROUNDED(drcp, double, double, a)
ROUNDED(dsqrt, double, double, a)
ROUNDED(float2int, float, int, a)
ROUNDED(float2ull, float, u64, a)
ROUNDED(double2uint, double, u32, a)
ROUNDED(double2ll, double, i64, a)
ROUNDED(double2float, double, float, a)
ROUNDED(int2float, int, float, a)
ROUNDED(ull2double, u64, double, a)

// These intrinsics promise not to be fused.
MAP(unfused_float, float, float, __fadd_rn(__fmul_rn(a, b), c))
MAP(unfused_double, double, double, __dadd_rn(__dmul_rn(a, b), c))
MAP(unfused_product, float, float, __fmul_rn(a, b) + c)
MAP(unfused_sum, float, float, __fadd_rn(a * b, c))
