// Each thread sums the odd partner of every even index in its window. LLVM writes the guarded i + 1
// as `or disjoint`, but an unrolled loop's pointer must not start at (first | 1).
// no-ptx: or\.b32\s+%r\d+, %r1, 1;
#include "parts/transfers.h"

extern "C" __global__ void sum_partners(const int* a, int* out, unsigned n) {
  int sum = 0;
  for (unsigned k = 0; k < n; k++) {
    unsigned i = threadIdx.x + k;
    if (i % 2 == 0) sum += a[i + 1];
  }
  out[threadIdx.x] = sum;
}

int main() {
  const unsigned threads = 32, n = 20;
  std::vector<int> a(128);
  for (int i = 0; i < 128; i++) a[i] = i;
  int* out = upload(std::vector<int>(threads));
  sum_partners<<<1, threads>>>(upload(a), out, n);
  const std::vector<int> got = download(out, threads);
  for (unsigned t = 0; t < threads; t++) {
    int wanted = 0;
    for (unsigned i = t; i < t + n; i++)
      if (i % 2 == 0) wanted += a[i + 1];
    if (got[t] == wanted) continue;
    std::printf("thread %u got %d, wanted %d\n", t, got[t], wanted);
    return 1;
  }
  return 0;
}
