// Short kernels, in which a few more instructions or registers show at once.
#include "benchmark.h"

namespace saxpy_one_pass {
// The grid covers the array, so the loop runs once.
__global__ void kernel(float a, const float* x, float* y, size_t n) {
  for (size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x; i < n;
       i += size_t(gridDim.x) * blockDim.x)
    y[i] += a * x[i];
}
void run(Buffers& buffers) {
  const int n = 1 << 24;
  float* x = buffers.reals(n);
  kernel<<<n / 256, 256>>>(0.5f, x, buffers.floatsOut(n), n);
}
}  // namespace saxpy_one_pass
BENCHMARK(saxpy_one_pass)

namespace adam_step {
__global__ void kernel(float* weights, float* means, float* variances, const float* gradients,
                       int n, float rate, float correction) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float g = gradients[i], m = 0.9f * means[i] + 0.1f * g,
          v = 0.99f * variances[i] + 0.01f * g * g;
    means[i] = m;
    variances[i] = v;
    weights[i] -= rate * m / (sqrtf(v / correction) + 1e-8f);
  }
}
void run(Buffers& buffers) {
  const int n = 1 << 23;
  float* gradients = buffers.reals(n);
  float* weights = buffers.floatsOut(n);
  float* means = buffers.floatsOut(n);
  kernel<<<2048, 256>>>(weights, means, buffers.floatsOut(n), gradients, n, 1e-3f, 0.7f);
}
}  // namespace adam_step
BENCHMARK(adam_step)

namespace transpose {
__global__ void kernel(const float* in, float* out, int n) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += blockDim.y) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * n + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x, y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += blockDim.y)
    out[(y + j) * n + x] = tile[threadIdx.x][threadIdx.y + j];
}
void run(Buffers& buffers) {
  const int n = 4096;
  float* in = buffers.reals(n * n);
  kernel<<<dim3(n / 32, n / 32), dim3(32, 8)>>>(in, buffers.floatsOut(n * n), n);
}
}  // namespace transpose
BENCHMARK(transpose)

namespace game_of_life {
__global__ void kernel(const uint8_t* cells, uint8_t* next, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int alive = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      if (dx != 0 || dy != 0)
        alive += cells[(y + dy + height) % height * width + (x + dx + width) % width] & 1;
  next[y * width + x] = alive == 3 || (alive == 2 && (cells[y * width + x] & 1));
}
void run(Buffers& buffers) {
  const int n = 4096;
  uint8_t* cells = buffers.bits<uint8_t>(n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(cells, buffers.exactOut<uint8_t>(n * n), n, n);
}
}  // namespace game_of_life
BENCHMARK(game_of_life)

namespace normalise_rows {
__global__ void kernel(const float* in, float* out, unsigned columns) {
  unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
  float squares = 0;
  for (unsigned c = 0; c < columns; c++) squares += in[row * columns + c] * in[row * columns + c];
  for (unsigned c = 0; c < columns; c++)
    out[row * columns + c] = in[row * columns + c] / sqrtf(squares);
}
void run(Buffers& buffers) {
  const int rows = 1 << 18, columns = 24;
  float* in = buffers.reals(rows * columns);
  kernel<<<rows / 128, 128>>>(in, buffers.floatsOut(rows * columns), columns);
}
}  // namespace normalise_rows
BENCHMARK(normalise_rows)

namespace wave_step {
__global__ void kernel(const float* now, const float* before, float* next, int nx, int ny, int nz) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x == 0 || y == 0 || x >= nx - 1 || y >= ny - 1) return;
  for (int z = 1; z < nz - 1; z++) {
    int i = (z * ny + y) * nx + x;
    float around =
        now[i - 1] + now[i + 1] + now[i - nx] + now[i + nx] + now[i - nx * ny] + now[i + nx * ny];
    next[i] = 2 * now[i] - before[i] + 0.1f * (around - 6 * now[i]);
  }
}
void run(Buffers& buffers) {
  const int n = 512, nz = 48;
  float* now = buffers.reals(n * n * nz);
  float* before = buffers.reals(n * n * nz);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(now, before, buffers.floatsOut(n * n * nz), n, n,
                                               nz);
}
}  // namespace wave_step
BENCHMARK(wave_step)
