// Host and device agree on Windows' data model: 4-byte long, 2-byte wchar_t, Microsoft bit-fields.
#include <climits>
#include <cstddef>

#include "check.h"

struct Mixed {
  char small : 3;
  int wide : 5;  // Microsoft's rules start a new unit when the type's size changes.
  wchar_t letter;
  long number;
  long2 pair;
};

static_assert(sizeof(long) == 4 && LONG_MAX == INT_MAX && sizeof(wchar_t) == 2);
static_assert(offsetof(Mixed, letter) == 8 && offsetof(Mixed, pair) == 16 && sizeof(Mixed) == 24);
#if defined(__ELF__) || defined(__linux__) || defined(__LP64__) || !defined(_WIN64)
#error "both passes must see Windows"
#endif

__global__ void change(Mixed value, Mixed* out, long* longs) {
  value.small += 1;
  value.wide -= 1;
  value.letter = L"\u20ac"[0];
  value.number = __shfl_sync(1, labs(value.number), 0) + __ldg(longs) + __ldcg(longs + 1);
  value.pair = make_long2(lround(2.5), max(value.pair.x, value.pair.y));
  __stcg(longs, 5L);
  *out = value;
}

int main() {
  Mixed* out = toDevice(Mixed{});
  long2* longs = toDevice(long2{100, -1000});
  change<<<1, 1>>>(Mixed{1, -7, L'a', -20, {-3, -4}}, out, &longs->x);
  const Mixed got = fromDevice(out);
  CHECK(got.small == 2 && got.wide == -8 && got.letter == 0x20ac && got.number == -880);
  CHECK(got.pair.x == 3 && got.pair.y == -3);
  CHECK(fromDevice(longs).x == 5 && fromDevice(longs).y == -1000);
}
