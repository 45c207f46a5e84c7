// A loop's size includes the arithmetic that only its result needs.
// no-ptx: (ld\.global[\s\S]*?){17}
// build-only: the PTX says all
__global__ void scramble(const unsigned* keys, unsigned* out, int rounds) {
  unsigned state = threadIdx.x;
  for (int round = 0; round < rounds; round++) {
    state += keys[round * 33];
#pragma unroll
    for (int i = 1; i < 20; i++) state = (state ^ state >> i) * 69069;
  }
  out[threadIdx.x] = state;
}

int main() {}
