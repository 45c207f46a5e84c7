// A kernel writes its __restrict__ scratch array through a small view (a lambda does the same). The
// store in front of the barrier must stay: the neighbour reads it.
// ptx: st\.global[\s\S]*(bar|barrier)\.sync[\s\S]*ld\.global
#include "parts/transfers.h"

struct View {
  int* data;
  __device__ int& operator[](int i) const { return data[i]; }
};

__global__ void swap_pairs(int* __restrict__ memory, int* __restrict__ out) {
  const int t = threadIdx.x;
  View scratch{memory};
  scratch[t] = 1000 + t;
  __syncthreads();
  const int received = scratch[t ^ 1];
  __syncthreads();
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
