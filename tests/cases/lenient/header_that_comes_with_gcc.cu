// <quadmath.h> lies in GCC's own include folder, and host code of a CUDA file can use it.
// libs: -lquadmath
#include <quadmath.h>
#include <cstdio>

int main(int count, char**) {
  double got = double(sqrtq(__float128(49 * count)));
  if (got != 7) std::printf("got %g, wanted 7\n", got);
  return got != 7;
}
