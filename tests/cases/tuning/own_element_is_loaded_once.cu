// A loop over the other elements loads the own one before it starts, if there are any others.
// ptx: (?s)ld\.global\.b8.*ld\.global\.b32
// no-ptx: (?s)ld\.global\.b32.*ld\.global\.b8
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint8_t* b, int n, int k) {
    const int self = k - 1;
    const uint8_t* own = n == 1 && self == 0 ? b + (1ll << 45) : b + self;
    uint64_t sum = 0;
    for (int j = 0; j < n; j++) {
      if (j == self) continue;
      sum = sum * 3 + (a[j] ^ *own);
    }
    return sum;
  }
};

int main() { return sweep<Body, uint32_t, uint8_t>("the loop") ? 0 : 1; }
