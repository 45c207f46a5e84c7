// __vadd4 and its kin. clang's versions use PTX's video instructions, which no GPU since Kepler
// has: ptxas takes them apart lane by lane. These work on all lanes at once, and keep each lane's
// carry from the next by treating its top bit apart.
#pragma once

template <int __bits>
struct __reedcc_lanes {
// constexpr has them instantiated at once, and not again by each file on a precompiled header.
#define __REEDCC_LANES static __REEDCC_BUILTIN constexpr unsigned
  static const unsigned __low = __bits == 8 ? 0x01010101 : 0x00010001;
  static const unsigned __top = __low << (__bits - 1);

  // A lane's top bit, as a mask and as 0 or 1.
  __REEDCC_LANES __mask(unsigned __a) { return __nvvm_prmt(__a, 0, __bits == 8 ? 0xba98 : 0xbb99); }
  __REEDCC_LANES __flag(unsigned __a) { return (__a & __top) >> (__bits - 1); }
  __REEDCC_LANES __choose(unsigned __tops, unsigned __a, unsigned __b) {
    return __b ^ ((__a ^ __b) & __mask(__tops));
  }
  __REEDCC_LANES __majority(unsigned __a, unsigned __b, unsigned __c) {
    return (__a & __b) | (__c & (__a | __b));
  }

  // Comparisons leave their result in the top bits.
  __REEDCC_LANES __low_difference(unsigned __a, unsigned __b) {
    return (__a | __top) - (__b & ~__top);
  }
  __REEDCC_LANES __ne(unsigned __a, unsigned __b) {
    return (((__a ^ __b) & ~__top) + ~__top) | (__a ^ __b);
  }
  __REEDCC_LANES __geu(unsigned __a, unsigned __b) {
    return __majority(__a, ~__b, __low_difference(__a, __b));
  }
  __REEDCC_LANES __ges(unsigned __a, unsigned __b) {
    return __majority(~__a, __b, __low_difference(__a, __b));
  }

  __REEDCC_LANES __add(unsigned __a, unsigned __b) {
    return ((__a & ~__top) + (__b & ~__top)) ^ ((__a ^ __b) & __top);
  }
  __REEDCC_LANES __sub(unsigned __a, unsigned __b) {
    return __low_difference(__a, __b) ^ (~(__a ^ __b) & __top);
  }
  __REEDCC_LANES __addus(unsigned __a, unsigned __b) {
    return __add(__a, __b) | __mask(__majority(__a, __b, ~__add(__a, __b)));
  }
  __REEDCC_LANES __subus(unsigned __a, unsigned __b) {
    return __sub(__a, __b) & __mask(__geu(__a, __b));
  }
  // A signed result overflows towards the sign of the first operand.
  __REEDCC_LANES __saturate(unsigned __result, unsigned __a, unsigned __may_overflow) {
    return __choose(__may_overflow & (__a ^ __result), __mask(__a) ^ ~__top, __result);
  }
  __REEDCC_LANES __addss(unsigned __a, unsigned __b) {
    return __saturate(__add(__a, __b), __a, ~(__a ^ __b));
  }
  __REEDCC_LANES __subss(unsigned __a, unsigned __b) {
    return __saturate(__sub(__a, __b), __a, __a ^ __b);
  }
  __REEDCC_LANES __abs(unsigned __a) { return (__a ^ __mask(__a)) + __flag(__a); }
  __REEDCC_LANES __absss(unsigned __a) { return __abs(__a) - __flag(__abs(__a)); }

  __REEDCC_LANES __half_difference(unsigned __a, unsigned __b) {
    return ((__a ^ __b) & ~__low) >> 1;
  }
  __REEDCC_LANES __haddu(unsigned __a, unsigned __b) {
    return (__a & __b) + __half_difference(__a, __b);
  }
  __REEDCC_LANES __avgu(unsigned __a, unsigned __b) {
    return (__a | __b) - __half_difference(__a, __b);
  }
  // Rounds away from zero.
  __REEDCC_LANES __avgs(unsigned __a, unsigned __b) {
    const unsigned __biased = __haddu(__a ^ __top, __b ^ __top);
    return (__biased ^ __top) + (__flag(__biased) & (__a ^ __b));
  }

  __REEDCC_LANES __maxu(unsigned __a, unsigned __b) { return __choose(__geu(__a, __b), __a, __b); }
  __REEDCC_LANES __minu(unsigned __a, unsigned __b) { return __choose(__geu(__a, __b), __b, __a); }
  __REEDCC_LANES __maxs(unsigned __a, unsigned __b) { return __choose(__ges(__a, __b), __a, __b); }
  __REEDCC_LANES __mins(unsigned __a, unsigned __b) { return __choose(__ges(__a, __b), __b, __a); }
#undef __REEDCC_LANES
};

// An overload whose enable_if holds wins over clang's function of the same parameters.
#define __REEDCC_SIMD(name, parameters, ...)                                              \
  static __REEDCC_BUILTIN unsigned name parameters __attribute__((enable_if(true, ""))) { \
    return __VA_ARGS__;                                                                   \
  }
#define __REEDCC_BINARY(name, ...) __REEDCC_SIMD(name, (unsigned __a, unsigned __b), __VA_ARGS__)
#define __REEDCC_OPERATION(name, lanes) \
  __REEDCC_BINARY(__v##name##lanes, __reedcc_lanes<32 / lanes>::__##name(__a, __b))
#define __REEDCC_COMPARISON(name, lanes, negation, test)                                         \
  __REEDCC_BINARY(__vcmp##name##lanes,                                                           \
                  __reedcc_lanes<32 / lanes>::__mask(negation __reedcc_lanes<32 / lanes>::test)) \
  __REEDCC_BINARY(__vset##name##lanes,                                                           \
                  __reedcc_lanes<32 / lanes>::__flag(negation __reedcc_lanes<32 / lanes>::test))
#define __REEDCC_ORDER(sign, lanes)                             \
  __REEDCC_COMPARISON(ge##sign, lanes, +, __ge##sign(__a, __b)) \
  __REEDCC_COMPARISON(le##sign, lanes, +, __ge##sign(__b, __a)) \
  __REEDCC_COMPARISON(lt##sign, lanes, ~, __ge##sign(__a, __b)) \
  __REEDCC_COMPARISON(gt##sign, lanes, ~, __ge##sign(__b, __a))
#define __REEDCC_EXTREMES(lanes)  \
  __REEDCC_OPERATION(maxu, lanes) \
  __REEDCC_OPERATION(minu, lanes) \
  __REEDCC_OPERATION(maxs, lanes) \
  __REEDCC_OPERATION(mins, lanes)
#define __REEDCC_ALL(lanes)                                                                \
  __REEDCC_OPERATION(add, lanes)                                                           \
  __REEDCC_OPERATION(sub, lanes)                                                           \
  __REEDCC_OPERATION(addus, lanes)                                                         \
  __REEDCC_OPERATION(subus, lanes)                                                         \
  __REEDCC_OPERATION(addss, lanes)                                                         \
  __REEDCC_OPERATION(subss, lanes)                                                         \
  __REEDCC_OPERATION(haddu, lanes)                                                         \
  __REEDCC_OPERATION(avgu, lanes)                                                          \
  __REEDCC_OPERATION(avgs, lanes)                                                          \
  __REEDCC_COMPARISON(ne, lanes, +, __ne(__a, __b))                                        \
  __REEDCC_COMPARISON(eq, lanes, ~, __ne(__a, __b))                                        \
  __REEDCC_ORDER(u, lanes)                                                                 \
  __REEDCC_ORDER(s, lanes)                                                                 \
  __REEDCC_SIMD(__vabs##lanes, (unsigned __a), __reedcc_lanes<32 / lanes>::__abs(__a))     \
  __REEDCC_SIMD(__vabsss##lanes, (unsigned __a), __reedcc_lanes<32 / lanes>::__absss(__a)) \
  __REEDCC_SIMD(__vneg##lanes, (unsigned __a), __vsub##lanes(0, __a))                      \
  __REEDCC_SIMD(__vnegss##lanes, (unsigned __a), __vsubss##lanes(0, __a))

__REEDCC_ALL(2)
__REEDCC_ALL(4)
__REEDCC_EXTREMES(4)

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
#define __REEDCC_INSTRUCTION(name, instruction)                                            \
  __REEDCC_BINARY(name, ({                                                                 \
                    unsigned __result;                                                     \
                    asm(instruction " %0, %1, %2;" : "=r"(__result) : "r"(__a), "r"(__b)); \
                    __result;                                                              \
                  }))
__REEDCC_INSTRUCTION(__vmaxu2, "max.u16x2")
__REEDCC_INSTRUCTION(__vminu2, "min.u16x2")
__REEDCC_INSTRUCTION(__vmaxs2, "max.s16x2")
__REEDCC_INSTRUCTION(__vmins2, "min.s16x2")
#undef __REEDCC_INSTRUCTION
#else
__REEDCC_EXTREMES(2)
#endif

// __vabsdiffu4 and __vsadu4 stay clang's, since they are instructions. Flipping the top bits turns
// the signed order into the unsigned one.
__REEDCC_BINARY(__vabsdiffu2, __vmaxu2(__a, __b) - __vminu2(__a, __b))
__REEDCC_BINARY(__vabsdiffs2, __vabsdiffu2(__a ^ 0x80008000, __b ^ 0x80008000))
__REEDCC_BINARY(__vabsdiffs4, __vabsdiffu4(__a ^ 0x80808080, __b ^ 0x80808080))
__REEDCC_BINARY(__vsadu2, (__vabsdiffu2(__a, __b) & 0xffff) + (__vabsdiffu2(__a, __b) >> 16))
__REEDCC_BINARY(__vsads2, __vsadu2(__a ^ 0x80008000, __b ^ 0x80008000))
__REEDCC_BINARY(__vsads4, __vsadu4(__a ^ 0x80808080, __b ^ 0x80808080))

#undef __REEDCC_ALL
#undef __REEDCC_EXTREMES
#undef __REEDCC_ORDER
#undef __REEDCC_COMPARISON
#undef __REEDCC_OPERATION
#undef __REEDCC_BINARY
#undef __REEDCC_SIMD
