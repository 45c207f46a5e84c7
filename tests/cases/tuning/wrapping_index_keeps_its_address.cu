// An index that wraps round between two unrolled copies still gives the right addresses.
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint64_t sum = 1;
    for (long long i = k; i < 2 * n; i += unsigned(k)) {
      sum = sum * 31 + b[i];
      if (int at = unsigned(i) + 0x7ffffffbu; at < 0) sum += a[at + 0x80000000LL];
    }
    for (int i = 0; i < n; i++)
      if (unsigned at = unsigned(i) - k; at < 50) sum = sum * 5 + a[at];
    return sum;
  }
};

int main() { return sweep<Body>("the loops") ? 0 : 1; }
