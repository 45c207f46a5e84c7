// With GCC a constant too large for its integer saturates, any other number converts as the
// processor has it, and a shift by the width gives zero once it is inlined, in either direction.
// flags: -O2 -w
#include <climits>
#include <cmath>
#include <cstdio>

volatile float huge = 1e20f;

static long long largest(double bound) { return bound; }
static unsigned highBits(unsigned value, int count) { return value >> (32 - count); }
static unsigned long long lowBits(int count) { return (1ull << count) - 1; }

int main() {
  const long long got[] = {largest(HUGE_VAL), int(-INFINITY), int(huge), highBits(~0u, 0),
                           (long long)lowBits(64)};
  const long long wanted[] = {LLONG_MAX, INT_MIN, INT_MIN, 0, -1};
  for (int index = 0; index < 5; ++index) {
    if (got[index] == wanted[index]) continue;
    std::printf("number %d is %lld, wanted %lld\n", index, got[index], wanted[index]);
    return 1;
  }
  return 0;
}
