// Half, bfloat16 and 8-bit reals. Their values travel as bits, two to an input.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "harness.cuh"

template <class To, class From>
__device__ To sameBits(From from) {
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

// The expression sees the inputs as `x`, `y` and `z`.
#define AS(name, Value, Bits, ...)                                               \
  KERNEL(name, u32, Bits) {                                                      \
    [[maybe_unused]] const Value x = sameBits<Value>(a), y = sameBits<Value>(b), \
                                 z = sameBits<Value>(c);                         \
    out[i] = sameBits<Bits>(__VA_ARGS__);                                        \
  }
#define SINGLE(name, ...) \
  AS(half_##name, __half, u16, __VA_ARGS__) AS(bfloat_##name, __nv_bfloat16, u16, __VA_ARGS__)
#define PAIR(name, ...) \
  AS(half2_##name, __half2, u32, __VA_ARGS__) AS(bfloat2_##name, __nv_bfloat162, u32, __VA_ARGS__)

SINGLE(add, x + y)
SINGLE(multiply, x * y)
SINGLE(divide, x / y)
SINGLE(fused, __hfma(x, y, z))
SINGLE(product_then_sum, x * y + z)
SINGLE(saturated, __hadd_sat(x, y))
SINGLE(extremes, __hmax(__hmin(x, y), __habs(z)))
SINGLE(compare, u16((x < y) | __hgeu(x, z) << 1 | __hisnan(x) << 2))
SINGLE(sqrt, hsqrt(x))
SINGLE(rsqrt, hrsqrt(x))
SINGLE(exp, hexp(x))
SINGLE(log, hlog(x))
SINGLE(sin, hsin(x))
SINGLE(cos, hcos(x))
SINGLE(rint, hrint(x))
PAIR(add, x + y)
PAIR(fused, __hfma2(x, y, z))
PAIR(complex_product, __hcmadd(x, y, z))
PAIR(divide, __h2div(x, y))
PAIR(exp2, h2exp2(x))
PAIR(compare, __hlt2(x, y))
PAIR(swap, __lowhigh2highlow(x))

MAP(float_to_half, float, u16, __half_as_ushort(__float2half(a)))
MAP(float_to_half_toward_zero, float, u16, __half_as_ushort(__float2half_rz(a)))
MAP(double_to_half, double, u16, __half_as_ushort(__double2half(a)))
MAP(int_to_half, int, u16, __half_as_ushort(__int2half_rn(a)))
MAP(half_to_float, u32, float, __half2float(sameBits<__half>(a)))
MAP(half_to_int, u32, int, __half2int_rn(sameBits<__half>(a)))
MAP(float_to_bfloat, float, u16, __bfloat16_as_ushort(__float2bfloat16(a)))
MAP(double_to_bfloat, double, u16, __bfloat16_as_ushort(__double2bfloat16(a)))
MAP(bfloat_to_float, u32, float, __bfloat162float(sameBits<__nv_bfloat16>(a)))
MAP(float_to_e4m3, float, u8, __nv_fp8_e4m3(a).__x)
MAP(double_to_e5m2, double, u8, __nv_fp8_e5m2(a).__x)
MAP(e4m3_to_float, u32, float, float(sameBits<__nv_fp8_e4m3>(a)))
