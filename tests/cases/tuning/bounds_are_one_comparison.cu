// Both ends of a range are tested at once, and nothing lies in a range of negative width.
// ptx: max\.s32
// no-ptx: setp\.gt\.s32[^;]*, -1;
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(int8_t* a, int8_t* b, int n, int k) {
    const int width = b[k] * k, height = b[n] * 2;
    uint64_t sum = 0;
    for (int i = 0; i < n; i++) {
      const int x = a[i] + k;
      if (x >= 0 && x < width) sum = sum * 3 + b[i];
    }
    for (int i = 0; i < n; i++) {
      const int x = a[i] - k;
      sum = sum * 3 + (k == 2 || x < 0 || x >= height);
    }
    return sum;
  }
};

int main() { return sweep<Body, int8_t, int8_t>("the loop") ? 0 : 1; }
