// A tridiagonal solver with 80 unknowns a thread, in blocks of 512. nvcc keeps the two arrays in
// local memory (40 registers). Unrolled fully they take 254, and no block above 256 threads
// launches.
#include "parts/transfers.h"

constexpr int N = 80;

__global__ void solve(float* x, const float* a, const float* b, const float* c, const float* d,
                      int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float cp[N], dp[N];
  cp[0] = c[t] / b[t];
  dp[0] = d[t] / b[t];
  for (int i = 1; i < N; i++) {
    const float m = b[i * n + t] - a[i * n + t] * cp[i - 1];
    cp[i] = c[i * n + t] / m;
    dp[i] = (d[i * n + t] - a[i * n + t] * dp[i - 1]) / m;
  }
  float r = dp[N - 1];
  x[(N - 1) * n + t] = r;
  for (int i = N - 2; i >= 0; i--) {
    r = dp[i] - cp[i] * r;
    x[i * n + t] = r;
  }
}

int main() {
  const int n = 512;
  const auto filled = [&](float value) { return upload(std::vector<float>(N * n, value)); };
  float* x = filled(0);
  solve<<<1, n>>>(x, filled(-1), filled(4), filled(-1), filled(2), n);
  const float got = download(x, N * n)[N / 2 * n];
  if (got > 0.999f && got < 1.001f) return 0;
  std::printf("got %g, wanted 1\n", got);
  return 1;
}
