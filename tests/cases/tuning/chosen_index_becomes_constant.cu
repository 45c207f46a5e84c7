// An index that branches on the counter choose is a constant in each copy, and so is one that
// follows its own last value. A rotation by a run-time distance is one instruction.
// ptx: shf\.l\.wrap
// ptx: shf\.r\.wrap
// no-ptx: \.local
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint32_t words[16], x = n, y = 1;
    for (int i = 0; i < 16; i++) words[i] = a[i];
    for (unsigned i = 0, walk = 3; i < 64; i++, walk = (walk * 5 + 1) % 16) {
      unsigned at;
      if (i < 16)
        x += b[i] * y + 3, at = i;
      else if (i < 40)
        b[i] = x ^ y, at = (5 * i + 1) % 16;
      else
        y += b[i - 20] | x, at = 7 * i % 16;
      x += words[at] * words[walk];
      y += x << k | x >> (32 - k);
      x ^= y >> k | y << (32 - k);
    }
    return x + 3 * uint64_t(y);
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
