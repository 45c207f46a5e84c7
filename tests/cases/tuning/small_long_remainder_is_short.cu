// A 64-bit quotient and remainder of small numbers take 32-bit arithmetic; others stay right.
// ptx: (?s)div\.u32[^$]*mul\.lo\.s32
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(int64_t* a, int64_t* b, int n, int k) {
    uint64_t sum = 0;
    for (int i = 0; i < n; i++) {
      const int64_t top = k % 2 ? a[i] >> n : int64_t(uint64_t(a[i]) >> (24 + n));
      const int64_t bottom = (k % 4 ? b[i] >> (20 + i) : int64_t(uint64_t(b[i]) >> (24 + i))) | 1;
      sum = sum * 3 + uint64_t(top / bottom) + 5 * uint64_t(top % bottom);
      sum = sum * 3 + uint64_t(top) % uint64_t(bottom) + 5 * (uint64_t(top) / uint64_t(bottom));
    }
    return sum;
  }
};

int main() { return sweep<Body, int64_t, int64_t>("the loop") ? 0 : 1; }
