// Arms that are not taken are computed too, though they may overflow or shift too far.
// ptx: selp
// no-ptx: \bbra\b
#include "parts/sweep.h"

__host__ __device__ inline float weight(float distance) {
  if (distance < 8) return (1.5f * distance - 2.5f) * distance * distance + 1;
  if (distance < 20) return ((2.5f - 0.5f * distance) * distance - 4) * distance + 2;
  return 0;
}

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint32_t x = a[0], y = b[0];
    if (n < 20) {
      if (k < 4)
        x = x * y + 1, y ^= 5;
      else
        y += n * 100'000'000;
    } else if (n < 32) {
      x += y << n;
    } else {
      x -= y >> (n - 32), y = 7;
    }
    return x + 3 * uint64_t(y) + int(weight(n));
  }
};

int main() { return sweep<Body>("the choice") ? 0 : 1; }
