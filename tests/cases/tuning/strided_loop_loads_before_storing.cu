// A loop with a run-time stride issues four loads before its first store, after a test that the
// arrays do not overlap, and counts its iterations without a division.
// ptx: (ld\.global\.b32[^\n]*\n((?!\s*(st\.|@|\$L))[^\n]*\n)*?\s*){4}
// no-ptx: div\.
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    for (int i = 0; i < 4 * n; i += unsigned(k)) b[i] = a[i] * 3;
    return 0;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
