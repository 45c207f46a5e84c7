// A union keeps the bytes that are padding in another member: as a result, an argument and a
// kernel's parameter, in arrays and base classes, through a pointer to a function, and in a
// variant. flags: --expt-relaxed-constexpr
#include <cuda/std/variant>

#include "parts/results.h"

struct Padded {
  char tag;
  long long wide;
};
struct Dense {
  int a, b, c;
};
union Either {
  Padded padded;
  Dense dense;
};
struct Base {
  Either items[2];
};
struct Derived : Base {
  char last;
};
using Variant = cuda::std::variant<Padded, Dense>;

__device__ __noinline__ Either make(int x) {
  Either either;
  either.dense = {x << 8, x + 1, x + 2};
  return either;
}
__device__ __noinline__ int sum(Either either) {
  return either.dense.a + either.dense.b + either.dense.c;
}
__device__ __noinline__ Derived pair(int x) { return {{{make(x), make(x + 1)}}, 'z'}; }
__device__ __noinline__ Variant choose(int x) {
  if (x < 0) return Padded{1, 2};
  return Dense{x << 8, x + 1, x + 2};
}
__device__ Either (*maker)(int) = make;

__global__ void run(int x, Either given) {
  results[0] = sum(make(x));
  results[1] = sum(pair(x).items[1]);
  results[2] = sum(maker(x));
  const Variant variant = choose(x);
  const Dense& dense = *cuda::std::get_if<Dense>(&variant);
  results[3] = dense.a + dense.b + dense.c;
  given.dense.c += x;
  results[4] = sum(given);
}

int main() {
  Either given;
  given.dense = {256, 20, 3};
  run<<<1, 1>>>(5, given);
  return expect({1293, 1551, 1293, 1293, 284});
}
