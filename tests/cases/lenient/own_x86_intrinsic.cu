// GCC has these only in <x86intrin.h>, so a program that doesn't include it may define its own.
#include <cstdint>
#include <cstdio>

static int pauses = 0;

static inline uint64_t __rdtsc() { return 42; }
inline void _mm_pause() { ++pauses; }

int main() {
  _mm_pause();
  if (__rdtsc() == 42 && pauses == 1) return 0;
  std::printf("the compiler's own intrinsics were called\n");
  return 1;
}
