// A running maximum of scores that were raised to zero needs no comparison.
// ptx: max\.
// no-ptx: selp
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(int16_t* a, int16_t*, int n, int k) {
    int best = 0;
    for (int i = 0; i < 24; i++) {
      int score = a[i] * k - n;
      if (score < 0) score = 0;
      if (score > best) best = score;
    }
    return best;
  }
};

int main() { return sweep<Body, int16_t, int16_t>("the best score") ? 0 : 1; }
