// A loop under `#pragma unroll` is unrolled though it may end early, so its array needs no stack.
// no-ptx: \.local
#include <cstdio>

constexpr int rows = 32;

__global__ void addColumns(float* out, const float* in, int rounds, int limit) {
  float sums[rows] = {};
  for (int round = 0; round < rounds; round++) {
#pragma unroll
    for (int row = 0; row < rows; row++) sums[row] += in[round * rows + row];
  }
#pragma unroll
  for (int first = 0; first < 4 * rows; first += 4) {
    if (first + int(threadIdx.x) >= limit) break;
    out[first + threadIdx.x] += sums[first / 4];
  }
}

int main() {
  constexpr int rounds = 3, limit = 50;
  float *out, *in;
  cudaMallocManaged(&out, 4 * rows * sizeof(float));
  cudaMallocManaged(&in, rounds * rows * sizeof(float));
  for (int i = 0; i < 4 * rows; i++) out[i] = 0;
  for (int i = 0; i < rounds * rows; i++) in[i] = i % rows;
  addColumns<<<1, 4>>>(out, in, rounds, limit);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (int i = 0; i < 4 * rows; i++) wrong += out[i] != (i < limit ? rounds * (i / 4) : 0);
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
