// The negation overflows in the first round, in which nothing is loaded. An unrolled loop's pointer
// must not start from its 64-bit value.
// no-ptx: sub\.s64
#include "parts/transfers.h"

extern "C" __global__ void sum_odd(const int* middle, int* out, unsigned first, unsigned last) {
  int sum = 0;
#pragma unroll 2
  for (unsigned i = first; i != last; i--)
    if (i % 2 == 1) sum += middle[int(0U - i)];
  *out = sum;
}

int main() {
  const unsigned half = 1U << 31;
  const std::vector<int> lowest{0, 1, 0, 20, 0, 300, 0, 4000};
  int* out = upload(std::vector<int>(1));
  sum_odd<<<1, 1>>>(upload(lowest) + half, out, half, half - lowest.size());
  const int got = download(out, 1)[0];
  if (got != 4321) std::printf("got %d, wanted 4321\n", got);
  return got != 4321;
}
