// With nvcc, __GNUC__ is the host compiler's version, not 4.2, so a guard against old compilers
// passes.
#include <cstdio>
#if defined(__GNUC__) && __GNUC__ < 7
#error "this project needs GCC 7 or later"
#endif

int main() {
  const long long got = __GNUC__ >= 7;
  if (got == 1) return 0;
  std::printf("got %lld, wanted 1\n", got);
  return 1;
}
