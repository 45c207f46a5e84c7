// Successive steps of a linear congruential generator all use the constants of the source.
// ptx: (?s)(1664525.*){4}
// no-ptx: 389569705
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t*, int n, int) {
    uint32_t x = a[0], mixed = 0;
    for (int i = 0; i < n; i++) mixed ^= (x = x * 1664525 + 1013904223) >> 8;
    return mixed;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
