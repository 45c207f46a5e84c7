// Three arrays and two counters that fit in 48 KB with 4 bytes to spare. Aligned to 16 they do not.
#include "parts/transfers.h"

constexpr int N = 48 * 1024 / 12 - 1;

__global__ void total_up(int* out) {
  __shared__ int x[N], y[N], z[N];
  __shared__ int total, threads;
  if (threadIdx.x == 0) total = threads = 0;
  for (int i = threadIdx.x; i < N; i += blockDim.x) x[i] = i, y[i] = 2 * i, z[i] = 1 - 3 * i;
  __syncthreads();
  for (int i = threadIdx.x; i < N; i += blockDim.x)
    atomicAdd(&total, x[N - 1 - i] + y[N - 1 - i] + z[N - 1 - i]);
  atomicAdd(&threads, 1);
  __syncthreads();
  if (threadIdx.x == 0) *out = total + threads;
}

int main() {
  int* out = upload(std::vector<int>(1));
  total_up<<<1, 256>>>(out);
  const int got = download(out, 1)[0];
  if (got == N + 256) return 0;
  std::printf("got %d, wanted %d\n", got, N + 256);
  return 1;
}
