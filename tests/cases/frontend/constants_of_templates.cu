// A template's constant lies in memory wherever code takes its address, however late that is.
// flags: -G -std=c++17
#include "check.h"

template <int n>
struct Number {
  static constexpr long value = -n;
};
template <int n>
constexpr bool isOdd = n % 2;

static_assert(Number<1>::value + Number<2>::value + Number<3>::value + Number<4>::value == -10);
static_assert(isOdd<1> && !isOdd<2>);

template <class T>
__device__ __noinline__ T read(const T& value) {
  return value;
}

__global__ void run(bool first) {
  CHECK(read<long>(first ? +Number<1>::value : +Number<2>::value) == -1);
  (void)(read(0), first ? Number<3>::value : Number<4>::value);
  CHECK(read<bool>(first && isOdd<1>));
}

int main() {
  run<<<1, 1>>>(true);
  const long* volatile address = &Number<2>::value;
  return *address == -2 ? verdict() : 1;
}
