// Dividing by one number many times takes a multiplication each time, whatever the signs.
// ptx: mul\.hi\.u64
// no-ptx: (div|rem)\.s(32|64)
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(int64_t* a, int64_t* b, int n, int k) {
    const int64_t wide = k == 4 ? b[0] >> n : n % 2 ? k : -k;
    const int narrow = int(wide);
    uint64_t sum = 0;
    for (int i = 0; i < n; i++) {
      if (wide != 0) sum = sum * 3 + a[i] / wide + 5 * uint64_t(a[i + 1] % wide);
      if (narrow != 0) sum = sum * 3 + int(a[i]) / narrow + 5 * uint64_t(int(a[i + 1]) % narrow);
      if (wide != 0) sum += uint64_t(a[i]) % uint64_t(wide);
    }
    return sum;
  }
};

int main() { return sweep<Body, int64_t, int64_t>("the loop") ? 0 : 1; }
