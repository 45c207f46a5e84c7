// The fixed part of an index leaves the loop, so that copies of a guarded load differ by a
// constant.
// ptx: ld\.global\.b32[^\n]*\+12\]
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint32_t sum = 0;
    for (int y = 0; y < k; y++)
      for (int x = -n; x <= n; x++)
        if (b[0] >> (x & 31) & 1) sum = sum * 3 + a[y * n + x + k];
    return sum;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
