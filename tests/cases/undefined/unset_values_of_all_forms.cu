// Whatever is unset, the rest of the kernel stays: a member, an element, a shared variable, a
// helper's result or argument, a loop's first value, a switch, a divisor.
// flags: -w
// ptx: (?s)(st\.global[^;]*\[results.*?){9}
#include "../wrong/parts/results.h"

__device__ int sink;

struct Options {
  int level, other;
  __device__ bool isHigh() const { return level == 3; }
};
__device__ void maybeSet(int& value, bool set) {
  if (set) value = 3;
}
__device__ void actOn(int level, int n) {
  for (int i = 0; i < n; ++i)
    if (level == 3) sink = i;
}
__device__ int forgotten(int n) {
  int value;
  for (int i = 0; i < n; ++i) sink += i;
  return value;
}

template <int form>
__global__ void run(int n) {
  if constexpr (form == 0) {
    Options options;
    if (options.isHigh()) sink = 1;
  } else if constexpr (form == 1) {
    int flags[4];
    flags[0] = n;
    for (int i = 0; i < 4; ++i)
      if (flags[i] == 3) sink += i;
  } else if constexpr (form == 2) {
    __shared__ int flag;
    if (flag == 3) sink = 1;
  } else if constexpr (form == 3) {
    int level;
    maybeSet(level, false);
    actOn(level, n);
  } else if constexpr (form == 4) {
    if (forgotten(n) == 3) sink = 1;
  } else if constexpr (form == 5) {
    int previous;
    for (int i = 0; i < 3; ++i) {
      if (previous != n + i) sink += i;
      previous = n * i;
    }
  } else if constexpr (form == 6) {
    int mode;
    switch (mode) {
      case 1:
        sink = 4;
        break;
      case 2:
        sink += 5;
    }
  } else if constexpr (form == 7) {
    int divisor;
    if (n / divisor == 3) sink = 1;
  } else {
    float never[64];
    if (never[n] == 3) sink = 1;
  }
  results[form] = n;
}

int main() {
  for (auto* kernel : {run<0>, run<1>, run<2>, run<3>, run<4>, run<5>, run<6>, run<7>, run<8>})
    kernel<<<1, 1>>>(2);
  return expect({2, 2, 2, 2, 2, 2, 2, 2, 2});
}
