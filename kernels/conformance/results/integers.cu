// Integer operators and intrinsics. The inputs avoid only what C++ leaves undefined.
#include "harness.cuh"

MAP(multiply_add32, u32, u32, a * b + c)
MAP(multiply_add64, u64, u64, a * b + c)
MAP(divide32, int, int, b == 0 || b == -1 ? 0 : a / b ^ a % b)
MAP(divide64, i64, i64, b == 0 || b == -1 ? 0 : a / b ^ a % b)
MAP(divide_unsigned, u64, u64, b == 0 ? 0 : a / b ^ a % b)
MAP(divide_by_constant, int, int, a / 7 + b % 10 + c / -16)
MAP(divide128, u64, u64, u64(((unsigned __int128)a << 64 | b) / (c | 1)))
MAP(multiply128, i64, u64, u64((__int128)a * b >> 37))
MAP(shifts, int, u32, u32(a) << (b & 31) ^ u32(a >> (c & 31)) ^ u32(b) >> (c & 31))
MAP(narrow, int, int, (signed char)a + (unsigned char)b * (short)c + bool(a & 256))
MAP(plain_char_is_signed, int, int, char(a) < 0)
MAP(compare, int, int, (a < b) | (u32(a) < u32(b)) << 1 | (a == c) << 2)
MAP(min_max, int, int, min(a, max(b, c)) ^ int(umin(a, umax(b, c))))
MAP(min_max64, i64, i64, llmin(a, llmax(b, c)) ^ i64(ullmin(a, ullmax(b, c))))
MAP(absolute, int, i64, abs(a | 1) + llabs(i64(b) * c))
MAP(high_product, int, int, __mulhi(a, b) ^ int(__umulhi(a, c)))
MAP(high_product64, i64, i64, __mul64hi(a, b) ^ i64(__umul64hi(a, c)))
MAP(product24, int, int, __mul24(a, b) ^ int(__umul24(a, c)))
MAP(count_bits, int, int, __popc(a) | __clz(a) << 8 | __ffs(a) << 16)
MAP(count_bits64, i64, int, __popcll(a) | __clzll(a) << 8 | __ffsll(a) << 16)
MAP(reverse_bits, u64, u64, __brevll(a) ^ __brev(u32(b)))
MAP(permute_bytes, u32, u32, __byte_perm(a, b, c))
MAP(funnel_shift, u32, u32, __funnelshift_l(a, b, c) + 3 * __funnelshift_r(a, b, c))
MAP(funnel_shift_clamped, u32, u32, __funnelshift_lc(a, b, c) + 3 * __funnelshift_rc(a, b, c))
MAP(halving_add, int, u32, __hadd(a, b) ^ __rhadd(a, c) ^ __uhadd(b, c) ^ __urhadd(a, b))
MAP(absolute_difference, int, u32, __sad(a, b, c) + 3 * __usad(a, b, c))
MAP(dot_products, int, u32, u32(__dp4a(a, b, c)) + __dp2a_lo(u32(a), u32(b), u32(c)))
MAP(simd_add, u32, u32, __vadd2(a, b) ^ __vaddss4(a, c) ^ __vaddus2(b, c))
MAP(simd_subtract, u32, u32, __vsub4(a, b) ^ __vsubss2(a, c) ^ __vsubus4(b, c))
MAP(simd_average, u32, u32, __vavgs2(a, b) ^ __vavgu4(a, c) ^ __vhaddu2(b, c))
MAP(simd_compare, u32, u32, __vcmplts4(a, b) ^ __vsetgeu2(a, c) ^ __vcmpeq4(b, c))
MAP(simd_extremes, u32, u32, __vmaxs2(a, b) ^ __vminu4(a, c) ^ __vmins4(b, c))
MAP(simd_absolute, u32, u32, __vabs2(a) ^ __vabsss4(b) ^ __vabsdiffs4(a, c) ^ __vsadu2(b, c))

KERNEL(loop_with_table, u32, u32) {
  u32 table[16];
  for (u32 slot = 0; slot < 16; ++slot) table[slot] = a * slot ^ b;
  for (u32 round = 0; round < c % 40; ++round) table[table[round % 16] % 16] += round;
  out[i] = table[c % 16];
}
