// __builtin_ math of every shape: with outputs, with integers, and as the standard library uses it.
// flags: --expt-relaxed-constexpr
#include <cmath>

#include "parts/expect.h"

__global__ void evaluate(float eight, double nine) {
  int exponent;
  double whole;
  EXPECT(__builtin_frexpf(eight, &exponent) == 0.5f && exponent == 4);
  EXPECT(__builtin_modf(nine / 2, &whole) == 0.5 && whole == 4);
  EXPECT(__builtin_ldexp(nine, 2) == 36 && __builtin_scalbnf(eight, -1) == 4);
  EXPECT(__builtin_scalbln(nine, 2L) == 36 && __builtin_powi(nine, 2) == 81);
  EXPECT(__builtin_lroundf(eight / 16) == 1 && __builtin_llrint(nine / 2) == 4);
  EXPECT(__builtin_lrint(nine) == 9 && __builtin_ilogb(nine) == 3);
  EXPECT(__builtin_fmod(1e22 * nine, 7) == fmod(1e22 * nine, 7.0));
  EXPECT(__builtin_remquof(eight, 3, &exponent) == -1 && exponent == 3);
  EXPECT(__builtin_sinf(eight) == sinf(eight) && __builtin_atan2(nine, 2) == atan2(nine, 2.0));
  EXPECT(__builtin_tgamma(nine) == tgamma(nine) && __builtin_erff(eight) == erff(eight));
  EXPECT(__builtin_fmax(nine, NAN) == 9 && __builtin_copysignf(eight, -1) == -8);
  EXPECT(std::sqrt(static_cast<int>(nine)) == 3 && std::fmod(eight, 3.0) == 2);
  EXPECT(std::isnan(nanf("")));
}

int main() {
  evaluate<<<1, 1>>>(8, 9);
  return verdict();
}
