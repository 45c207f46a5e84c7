// The high half of a product is not taken with the instruction that ptxas reorders wrongly.
// no-ptx: \{_, %r\d+\}
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    const uint64_t m = b[0];
    uint64_t sum = 1;
    for (int i = 0; i < n; i++) {
      sum += a[i] - uint32_t(uint32_t(sum) * m >> 32) * k;
      sum += uint32_t(sum * m >> 32) * k;
    }
    return sum;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
