// A sum of absolute differences uses the instruction made for it.
// ptx: sad\.s32
// no-ptx: max\.u16
#include "parts/sweep.h"

struct Body {
  __host__ __device__ static uint64_t run(uint8_t* a, uint8_t* b, int n, int k) {
    int sum = k;
    for (int i = 0; i < n; i++) sum += abs(a[i] - b[i]);
    return sum;
  }
};

int main() { return sweep<Body, uint8_t, uint8_t>("the loop") ? 0 : 1; }
