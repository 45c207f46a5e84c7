// Loops are unrolled far past the usual limit if that takes an array out of local memory.
// no-ptx: \.local
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint32_t* a, uint32_t* b, int n, int k) {
    uint32_t w[96], sum = n;
    for (int i = 0; i < 16; i++) w[i] = a[i];
    for (int i = 16; i < 96; i++) {
      uint32_t x = w[i - 3] ^ w[i - 8] >> 3, y = w[i - 14] * k ^ w[i - 16] << 7;
      w[i] = (x ^ x >> 11) * 5 + (y ^ y >> 13) * 9 + b[0];
    }
    for (int i = 0; i < 96; i++) sum = sum * 3 ^ w[i];
    return sum;
  }
};

int main() { return sweep<Body>("the loop") ? 0 : 1; }
