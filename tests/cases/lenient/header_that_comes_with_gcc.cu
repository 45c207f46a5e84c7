// <quadmath.h> lies in GCC's own include folder, and host code of a CUDA file can use it.
// libs: -lquadmath
#ifdef _WIN32
// Windows has no __float128, but the folder is searched there too.
#if !__has_include(<quadmath.h>)
#error "GCC's own folder is not searched"
#endif
int main() {}
#else
#include <quadmath.h>
#include <cstdio>

int main(int count, char**) {
  double got = double(sqrtq(__float128(49 * count)));
  if (got != 7) std::printf("got %g, wanted 7\n", got);
  return got != 7;
}
#endif
