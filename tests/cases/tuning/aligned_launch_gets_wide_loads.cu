// A row that is aligned only if k is a multiple of 4 is read 16 bytes at a time in one body of the
// kernel, and 4 at a time in the other. The unsigned index could wrap round.
// ptx: ld\.global\.v4\.b32
// ptx: ld\.global\.b32[^\n]*\+28\]
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint32_t sum = 0;
    for (int i = 0; i < n; i++) sum = sum * 3 + a[b[0] % 8 * k + i];
    return sum;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
