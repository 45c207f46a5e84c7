// Neighbouring 16-bit sums are not packed: where only one half stays in use, ptxas 13.0 drops the
// constant of add.s16x2.
// no-ptx: 16x2
#include "parts/transfers.h"

__global__ void run(const short* from, short* to, unsigned rows) {
  unsigned long long count = threadIdx.x + 1;
  for (unsigned row = 0; row < rows; row++) {
    const unsigned source = 4 * row, target = 8 * row;
    for (unsigned i = 0; i < 4; i++) to[target + i] = from[source + i] + 1ull;
    for (unsigned i = 0; i < 6; i++) (to + target)[i] = count++;
  }
}

int main() {
  short* to = upload(std::vector<short>(100));
  run<<<1, 1>>>(upload(std::vector<short>(100)) + 2, to + 2, 12);
  const short got = download(to + 2, 9)[8];
  if (got != 7) std::printf("got %d, wanted 7\n", got);
  return got != 7;
}
