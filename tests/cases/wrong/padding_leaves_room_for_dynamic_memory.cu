// A launch may fill the 48 KB with dynamic shared memory, so padding must not add to the static.
// no-ptx: \.align 16 \.b8 \w*run\w*\[
#include "parts/results.h"

__global__ void run(int last) {
  __shared__ int a[5], b[5], c[5], d[5];
  extern __shared__ int rest[];
  a[threadIdx.x] = b[threadIdx.x] = c[threadIdx.x] = d[threadIdx.x] = rest[last] = 1;
  __syncthreads();
  const int other = 4 - threadIdx.x;
  results[0] = a[other] + b[other] + c[other] + d[other] + rest[last];
}

int main() {
  constexpr int bytes = 48 * 1024 - 80;
  run<<<1, 5, bytes>>>(bytes / 4 - 1);
  return expect({5});
}
