// The barrier is in a function of another file. The store in front of it must stay.
// flags: -rdc=true
// with: parts/block_barrier.cu
// ptx: (?s)st\.global.*call.*ld\.global.*call.*st\.global
#include "parts/transfers.h"

extern __device__ void block_barrier();

__global__ void swap_pairs(int* __restrict__ scratch, int* __restrict__ out) {
  const int t = threadIdx.x;
  scratch[t] = 1000 + t;
  block_barrier();
  const int received = scratch[t ^ 1];
  block_barrier();
  scratch[t] = 0;
  out[t] = received;
}

int main() {
  const int n = 64;
  int* out = upload(std::vector<int>(n));
  swap_pairs<<<1, n>>>(upload(std::vector<int>(n, -1)), out);
  const std::vector<int> got = download(out, n);
  for (int t = 0; t < n; t++) {
    if (got[t] == 1000 + (t ^ 1)) continue;
    std::printf("thread %d got %d, wanted %d\n", t, got[t], 1000 + (t ^ 1));
    return 1;
  }
  return 0;
}
