// Device code computes long double as double: in variables, arrays, classes, calls and tables.
// flags: -w
#include <cmath>

#include "parts/results.h"

struct Scaled {
  int count;
  long double value;
};

__device__ long double factors[3] = {0.5L, 2.0L, -3.25L};

__device__ __noinline__ Scaled scale(Scaled in, long double by) {
  return {in.count + 1, in.value * by};
}

__global__ void run(double x, int at) {
  long double sum = 0;
  for (int i = 0; i < at + 2; ++i) sum += x / (i + 1);
  results[0] = sum * 8;
  results[1] = scale({1, x}, factors[at]).value;
  results[2] = (1.0L + x * 0x1p-70) == 1.0L;
  results[3] = -sum < x ? double(-sum) : 0;
  results[4] = alignof(long double);
}

int main() {
  run<<<1, 1>>>(12, 2);
  return expect({200, -39, 1, -25, alignof(long double)});
}
