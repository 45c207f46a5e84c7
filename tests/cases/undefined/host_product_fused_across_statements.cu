// With FMA switched on for the host, GCC fuses a product with a sum in a later statement, as the
// GPU does. Needs a processor with FMA.
// flags: -O2 -Xcompiler -mfma
#include <cstdio>
volatile float left = 1 + 0x1p-20f, right = 1 - 0x1p-20f;

static float excess() {
  const float product = left * right;
  return product - 1;
}

int main() {
  const long long got = excess() * 0x1p40f;
  if (got == -1) return 0;
  std::printf("got %lld, wanted -1\n", got);
  return 1;
}
