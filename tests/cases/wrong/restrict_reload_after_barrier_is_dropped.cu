// Neighbours exchange values in place through a __restrict__ kernel parameter. The load behind the
// second barrier must stay, also in the back end.
// ptx: ld\.global[\s\S]*st\.global[\s\S]*(bar|barrier)\.sync[\s\S]*ld\.global
#include "parts/transfers.h"

__global__ void exchange(int* __restrict__ values, int* __restrict__ out) {
  const int t = threadIdx.x;
  const int mine = values[t];
  __syncthreads();
  values[t ^ 1] = 2 * mine;
  __syncthreads();
  out[t] = values[t];
}

int main() {
  const int n = 64;
  std::vector<int> values(n);
  for (int t = 0; t < n; t++) values[t] = 1000 + t;
  int* out = upload(std::vector<int>(n));
  exchange<<<1, n>>>(upload(values), out);
  const std::vector<int> got = download(out, n);
  for (int t = 0; t < n; t++) {
    if (got[t] == 2 * values[t ^ 1]) continue;
    std::printf("thread %d got %d, wanted %d\n", t, got[t], 2 * values[t ^ 1]);
    return 1;
  }
  return 0;
}
