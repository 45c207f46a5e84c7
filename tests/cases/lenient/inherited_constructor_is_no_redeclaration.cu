// A class inherits its base's constructors and declares its own default one. That redeclares
// nothing.
// flags: -Werror all-warnings
#include <cstdio>

struct Pair {
  float a, b;
  Pair() = default;
  __host__ __device__ Pair(float x, float y) : a(x), b(y) {}
};

struct UnitPair : Pair {
  using Pair::Pair;
  __host__ __device__ UnitPair() : Pair(1, 1) {}
};

int main() {
  float got = UnitPair().a + UnitPair(2, 3).b;
  if (got != 4) std::printf("got %g, wanted 4\n", got);
  return got != 4;
}
