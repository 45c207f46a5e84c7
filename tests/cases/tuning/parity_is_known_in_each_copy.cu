// The copies of a loop that counts from one know whether their turn is odd.
// ptx: (?s)((mul|mad)\.lo\.s32[^;]*, 1001\b.*?){4}
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t*, int n, int) {
    uint32_t sum = 0;
    for (int i = 1; i < n; i++) sum = (sum ^ a[i]) * (i % 2 ? 1001 : 2003) + (i & 7);
    return sum;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
