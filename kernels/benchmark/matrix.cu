// Matrix products and small dense linear algebra.
#include <mma.h>

#include "benchmark.h"

namespace matmul_naive {
__global__ void kernel(const float* a, const float* b, float* c, int m, int n, int k) {
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m || col >= n) return;
  float sum = 0;
  for (int i = 0; i < k; i++) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}
void run(Buffers& buffers) {
  const int n = 1024;
  float* a = buffers.reals(n * n);
  float* b = buffers.reals(n * n);
  kernel<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(a, b, buffers.floatsOut(n * n), n, n, n);
}
}  // namespace matmul_naive
BENCHMARK(matmul_naive)

namespace matmul_tiled {
constexpr int TILE = 32;
__global__ void kernel(const float* a, const float* b, float* c, int n) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float sum = 0;
  for (int t = 0; t < n; t += TILE) {
    tileA[ty][tx] = row < n && t + tx < n ? a[row * n + t + tx] : 0;
    tileB[ty][tx] = col < n && t + ty < n ? b[(t + ty) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) sum += tileA[ty][i] * tileB[i][tx];
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}
void run(Buffers& buffers) {
  const int n = 1280;
  float* a = buffers.reals(n * n);
  float* b = buffers.reals(n * n);
  kernel<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, buffers.floatsOut(n * n), n);
}
}  // namespace matmul_tiled
BENCHMARK(matmul_tiled)

namespace matmul_register_blocked {
template <int BM, int BN, int BK, int TM, int TN>
__global__ void kernel(const float* __restrict__ a, const float* __restrict__ b,
                       float* __restrict__ c, int n, int k) {
  __shared__ float tileA[BK][BM], tileB[BK][BN];
  constexpr int threads = BM * BN / (TM * TN);
  int tx = threadIdx.x % (BN / TN), ty = threadIdx.x / (BN / TN);
  int top = blockIdx.y * BM, left = blockIdx.x * BN;
  float sum[TM][TN] = {};
  for (int t = 0; t < k; t += BK) {
    for (int i = threadIdx.x; i < BM * BK; i += threads)
      tileA[i % BK][i / BK] = a[(top + i / BK) * k + t + i % BK];
    for (int i = threadIdx.x; i < BK * BN; i += threads)
      tileB[i / BN][i % BN] = b[(t + i / BN) * n + left + i % BN];
    __syncthreads();
    for (int p = 0; p < BK; p++) {
      float x[TM], y[TN];
      for (int i = 0; i < TM; i++) x[i] = tileA[p][ty * TM + i];
      for (int j = 0; j < TN; j++) y[j] = tileB[p][tx * TN + j];
      for (int i = 0; i < TM; i++)
        for (int j = 0; j < TN; j++) sum[i][j] += x[i] * y[j];
    }
    __syncthreads();
  }
  for (int i = 0; i < TM; i++)
    for (int j = 0; j < TN; j++) c[(top + ty * TM + i) * n + left + tx * TN + j] = sum[i][j];
}
void run(Buffers& buffers) {
  const int n = 2048;
  float* a = buffers.reals(n * n);
  float* b = buffers.reals(n * n);
  kernel<128, 128, 8, 8, 8><<<dim3(n / 128, n / 128), 256>>>(a, b, buffers.floatsOut(n * n), n, n);
}
}  // namespace matmul_register_blocked
BENCHMARK(matmul_register_blocked)

namespace matmul_tensor_core {
using namespace nvcuda;
// Four warps, each with a 32 by 32 part of a 64 by 64 tile.
__global__ void kernel(const half* a, const half* b, float* c, int n, int k) {
  __shared__ __align__(32) half tileA[64][40], tileB[32][72];
  int warp = threadIdx.x / 32, warpRow = warp / 2 * 32, warpCol = warp % 2 * 32;
  int top = blockIdx.y * 64, left = blockIdx.x * 64;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum[2][2];
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++) wmma::fill_fragment(sum[i][j], 0.0f);
  for (int t = 0; t < k; t += 32) {
    for (int i = threadIdx.x; i < 256; i += blockDim.x) {
      *(int4*)&tileA[i / 4][i % 4 * 8] = *(const int4*)&a[(top + i / 4) * k + t + i % 4 * 8];
      *(int4*)&tileB[i / 8][i % 8 * 8] = *(const int4*)&b[(t + i / 8) * n + left + i % 8 * 8];
    }
    __syncthreads();
    for (int p = 0; p < 32; p += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> x[2];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::row_major> y[2];
      for (int i = 0; i < 2; i++) {
        wmma::load_matrix_sync(x[i], &tileA[warpRow + i * 16][p], 40);
        wmma::load_matrix_sync(y[i], &tileB[p][warpCol + i * 16], 72);
      }
      for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) wmma::mma_sync(sum[i][j], x[i], y[j], sum[i][j]);
    }
    __syncthreads();
  }
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 2; j++)
      wmma::store_matrix_sync(c + (top + warpRow + i * 16) * n + left + warpCol + j * 16, sum[i][j],
                              n, wmma::mem_row_major);
}
void run(Buffers& buffers) {
  const int n = 2048;
  half* a = buffers.reals<half>(n * n);
  half* b = buffers.reals<half>(n * n);
  kernel<<<dim3(n / 64, n / 64), 128>>>(a, b, buffers.floatsOut(n * n), n, n);
}
}  // namespace matmul_tensor_core
BENCHMARK(matmul_tensor_core)

namespace matmul_in_place {
// The textbook form, which sums in the output matrix.
__global__ void kernel(double* a, double* b, double* c, int n, double alpha, double beta) {
  int j = blockIdx.x * blockDim.x + threadIdx.x;
  int i = blockIdx.y * blockDim.y + threadIdx.y;
  if (i < n && j < n) {
    c[i * n + j] *= beta;
    for (int k = 0; k < n; k++) c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
  }
}
void run(Buffers& buffers) {
  const int n = 768;
  double* a = buffers.reals<double>(n * n);
  double* b = buffers.reals<double>(n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(a, b, buffers.doublesOut(n * n), n, 1.5, 0.5);
}
}  // namespace matmul_in_place
BENCHMARK(matmul_in_place)

namespace cholesky_batched {
// Each thread solves one small system; element (i, j) of all systems is stored side by side.
template <int N>
__global__ void kernel(const float* matrices, float* solutions, int count) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= count) return;
  float l[N][N], x[N];
  for (int i = 0; i < N; i++) {
    for (int j = 0; j <= i; j++) {
      float sum = matrices[(i * (i + 1) / 2 + j) * count + id] + (i == j ? N : 0);
      for (int k = 0; k < j; k++) sum -= l[i][k] * l[j][k];
      l[i][j] = i == j ? sqrtf(sum) : sum / l[j][j];
    }
  }
  for (int i = 0; i < N; i++) {
    x[i] = 1;
    for (int k = 0; k < i; k++) x[i] -= l[i][k] * x[k];
    x[i] /= l[i][i];
  }
  for (int i = N - 1; i >= 0; i--) {
    for (int k = i + 1; k < N; k++) x[i] -= l[k][i] * x[k];
    x[i] /= l[i][i];
    solutions[i * count + id] = x[i];
  }
}
void run(Buffers& buffers) {
  const int count = 1 << 19;
  float* matrices = buffers.reals(36 * count);
  kernel<8><<<count / 128, 128>>>(matrices, buffers.floatsOut(8 * count), count);
}
}  // namespace cholesky_batched
BENCHMARK(cholesky_batched)
