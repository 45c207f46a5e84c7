// What a round computes from its new state is not computed again by the next: the multiplier shows
// once before the loop, and once in it.
// ptx: (?s)(\b1000003\b.*){2}
// no-ptx: (?s)L__BB0_\d+:.*\b1000003\b.*\b1000003\b
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint32_t mix(uint32_t x) {
    x = (x ^ x >> 15) * 1000003;
    x = (x ^ x >> 13) * 7919;
    return x ^ x >> 16;
  }
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int) {
    uint32_t position = b[0], speed = 1;
#pragma unroll 1
    for (int i = 0; i < n; i++) {
      speed += mix(position) & a[i];
      position ^= speed;
      speed -= mix(position) | b[i];
    }
    return position + speed;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
