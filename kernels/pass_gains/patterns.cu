// A kernel for each tuning pass whose pattern the benchmark lacks. Only scripts/bench-passes times
// them, and no figure beside nvcc includes them.
#include <cuda_fp16.h>

#include "../benchmark/benchmark.h"

namespace local_alignment {
__global__ void kernel(const int16_t* scores, int* out, int length) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  int row[16] = {}, best = 0, bestAt = 0;
  for (int i = 0; i < length; i++) {
    const int match = scores[(t + i * 32) & 4095];
    int diagonal = 0, left = 0;
    for (int j = 0; j < 16; j++) {
      int score = diagonal + (match >> j & 1 ? 2 : -1);
      if (row[j] - 1 > score) score = row[j] - 1;
      if (left - 1 > score) score = left - 1;
      if (score < 0) score = 0;
      if (score > best) best = score;
      diagonal = row[j], row[j] = left = score;
    }
    bestAt += best;
  }
  out[t] = best + bestAt;
}
void run(Buffers& buffers) {
  const int n = 1 << 18;
  const int16_t* scores = buffers.bits<int16_t>(4096);
  kernel<<<n / 256, 256>>>(scores, buffers.exactOut<int>(n), 64);
}
}  // namespace local_alignment
BENCHMARK(local_alignment)

namespace bicubic_weights {
__device__ float weight(float distance) {
  distance = fabsf(distance);
  if (distance < 1) return (1.5f * distance - 2.5f) * distance * distance + 1;
  if (distance < 2) return ((2.5f - 0.5f * distance) * distance - 4) * distance + 2;
  return 0;
}
__global__ void kernel(const float* image, float* out, int width, float scale) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  const float u = x * scale + 1, v = y * scale + 1;
  float sum = 0;
  for (int row = int(v) - 1; row <= int(v) + 2; row++)
    for (int column = int(u) - 1; column <= int(u) + 2; column++)
      sum += image[row * width + column] * weight(u - column) * weight(v - row);
  out[y * width + x] = sum;
}
void run(Buffers& buffers) {
  const int n = 2048;
  const float* image = buffers.reals(n * n);
  kernel<<<dim3(n / 256, n), 256>>>(image, buffers.floatsOut(n * n), n, 0.37f);
}
}  // namespace bicubic_weights
BENCHMARK(bicubic_weights)

namespace rc5_rounds {
__global__ void kernel(uint32_t* out, int rounds, int first, int second) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t a = t, b = ~t;
  const auto rotate = [](uint32_t x, uint32_t n) { return x << n | x >> (32 - n); };
  for (int i = 0; i < rounds; i++) {
    a = rotate(a ^ b, first) + i;
    b = rotate(a ^ b, second) + i;
  }
  out[t] = a ^ b;
}
void run(Buffers& buffers) {
  const int n = 1 << 20;
  kernel<<<n / 256, 256>>>(buffers.exactOut<uint32_t>(n), 256, 7, 13);
}
}  // namespace rc5_rounds
BENCHMARK(rc5_rounds)

namespace price_paths {
__global__ void kernel(const float* noise, float* out, int steps, float dt, float volatility) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float price = 1;
  for (int step = 0; step < steps; step++) {
    const float shock = noise[(t + step * 32) & 4095];
    if (price + shock > 4) break;
    price += price * volatility * sqrtf(dt) * shock + sqrtf(dt * volatility) * 1e-3f;
  }
  out[t] = price;
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  const float* noise = buffers.reals(4096);
  kernel<<<n / 256, 256>>>(noise, buffers.floatsOut(n), 64, 0.01f, 0.2f);
}
}  // namespace price_paths
BENCHMARK(price_paths)

namespace constant_atoms {
__constant__ float4 atoms[2048];
__global__ void kernel(float* out, int count) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = 0; i < count; i++) {
    const float dx = t * 0.01f - atoms[i].x, dy = t * 0.02f - atoms[i].y;
    sum += (atoms[i].w + 1) * rsqrtf(dx * dx + dy * dy + atoms[i].z + 1);
  }
  out[t] = sum;
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  kernel<<<n / 256, 256>>>(buffers.floatsOut(n), 2048);
}
}  // namespace constant_atoms
BENCHMARK(constant_atoms)

namespace congruential_darts {
__global__ void kernel(uint32_t* out, int throws) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t state = t, hits = 0;
  for (int i = 0; i < throws; i++) {
    const uint32_t x = state = state * 1664525 + 1013904223;
    const uint32_t y = state = state * 1664525 + 1013904223;
    hits += x < y;
  }
  out[t] = hits;
}
void run(Buffers& buffers) {
  const int n = 1 << 20;
  kernel<<<n / 256, 256>>>(buffers.exactOut<uint32_t>(n), 256);
}
}  // namespace congruential_darts
BENCHMARK(congruential_darts)

namespace local_rows {
__global__ void kernel(const int* picks, float* out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float table[128], sum = 0;
  for (int i = 0; i < 128; i++) table[i] = t + i;
  for (int round = 0; round < rounds; round++) {
    const float* row = table + 4 * picks[round];
    sum += row[0] * row[1] + row[2] * row[3];
  }
  out[t] = sum;
}
void run(Buffers& buffers) {
  const int n = 1 << 15;
  const int* picks = buffers.indices(256, 32);
  kernel<<<n / 128, 128>>>(picks, buffers.floatsOut(n), 256);
}
}  // namespace local_rows
BENCHMARK(local_rows)

namespace restrict_stages {
__global__ void kernel(const float* __restrict__ weights, float* __restrict__ out, int stages) {
  __shared__ float line[256];
  const int t = threadIdx.x;
  float value = t;
  for (int stage = 0; stage < stages; stage++) {
    line[t] = value;
    __syncthreads();
    value = 0;
    for (int tap = 0; tap < 8; tap++) value += weights[tap * 256 + t] * line[(t + tap) % 256];
    __syncthreads();
  }
  out[blockIdx.x * 256 + t] = value;
}
void run(Buffers& buffers) {
  const float* weights = buffers.reals(2048, 0, 0.25f);
  kernel<<<2048, 256>>>(weights, buffers.floatsOut(2048 * 256), 32);
}
}  // namespace restrict_stages
BENCHMARK(restrict_stages)

namespace forces_in_place {
__global__ void kernel(const float* x, const float* y, float* pullX, float* pullY, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  pullX[i] = pullY[i] = 0;
  for (int j = 0; j < n; j++) {
    const float dx = x[j] - x[i], dy = y[j] - y[i], weight = rsqrtf(dx * dx + dy * dy + 0.01f);
    pullX[i] += dx * weight;
    pullY[i] += dy * weight;
  }
}
void run(Buffers& buffers) {
  const int n = 1 << 16;
  const float *x = buffers.reals(n), *y = buffers.reals(n);
  float *pullX = buffers.floatsOut(n), *pullY = buffers.floatsOut(n);
  kernel<<<n / 256, 256>>>(x, y, pullX, pullY, 1024);
}
}  // namespace forces_in_place
BENCHMARK(forces_in_place)

namespace sparse_ratios {
__global__ void kernel(const float* weights, float* out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int i = 0; i < rounds; i++) {
    const float weight = fmaxf(weights[(t / 32 + i) & 4095] - 0.9f, 0);
    sum += weight > 0 ? (weight * t) / (weight * weight) : 1;
  }
  out[t] = sum;
}
void run(Buffers& buffers) {
  const int n = 1 << 18;
  const float* weights = buffers.reals(4096);
  kernel<<<n / 256, 256>>>(weights, buffers.floatsOut(n), 256);
}
}  // namespace sparse_ratios
BENCHMARK(sparse_ratios)

namespace reaction_rates {
__global__ void kernel(const float* temperatures, float* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const double heat = 2 + temperatures[t];
  double left = 1;
  for (int i = 0; i < 20 && left > 0.9; i++)
    left -= 0.01 * left * (pow(heat, 0.7) * exp(-3 / heat) + pow(heat, -0.4) * exp(-2 / heat));
  const double rate = pow(heat, 1.5) * exp(-5 / heat);
  if (rate > left) left = rate;
  out[t] = left + pow(heat, 1.5) * exp(-5 / heat) * log(heat) + log(heat) * pow(heat, 1.5);
}
void run(Buffers& buffers) {
  const int n = 1 << 20;
  const float* temperatures = buffers.reals(n);
  kernel<<<n / 256, 256>>>(temperatures, buffers.floatsOut(n));
}
}  // namespace reaction_rates
BENCHMARK(reaction_rates)

namespace column_sums {
__global__ void kernel(const float* __restrict__ rows, float* __restrict__ out, int width) {
  rows += blockIdx.x * 32 * width;
  float sum = 0;
  for (int column = threadIdx.x; column < width; column += blockDim.x)
#pragma unroll
    for (int row = 0; row < 32; row++) sum += rows[row * width + column];
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
void run(Buffers& buffers) {
  const int blocks = 1024, width = 256;
  const float* rows = buffers.reals(blocks * 32 * width);
  kernel<<<blocks, 256>>>(rows, buffers.floatsOut(blocks * 256), width);
}
}  // namespace column_sums
BENCHMARK(column_sums)

namespace half_blend {
__global__ void kernel(const float* weights, float* out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = weights[t & 4095];
  __half2 sum = {};
  for (int i = 0; i < rounds; i++) sum += make_half2(x * i, x - i) * make_half2(0.001f, 0.001f);
  out[t] = __low2float(sum) + __high2float(sum);
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  const float* weights = buffers.reals(4096);
  kernel<<<n / 256, 256>>>(weights, buffers.floatsOut(n), 256);
}
}  // namespace half_blend
BENCHMARK(half_blend)

namespace staggered_grid {
constexpr int height = 514;
__global__ void kernel(const float* u, const float* v, float* out) {
  const int y = threadIdx.x + 1, x = blockIdx.x + 1;
  const float east = u[(x + 1) * height + y] + u[x * height + y];
  const float west = u[(x - 1) * height + y] + u[x * height + y];
  const float north = (v[(x + 1) * height + y] + v[x * height + y]) * u[x * height + (y + 1)];
  const float south =
      (v[(x + 1) * height + (y - 1)] + v[x * height + (y - 1)]) * u[x * height + (y - 1)];
  out[(x - 1) * (height - 2) + y - 1] = east * east - west * west + north - south;
}
void run(Buffers& buffers) {
  const int width = 2048;
  const float *u = buffers.reals((width + 2) * height), *v = buffers.reals((width + 2) * height);
  kernel<<<width, height - 2>>>(u, v, buffers.floatsOut(width * (height - 2)));
}
}  // namespace staggered_grid
BENCHMARK(staggered_grid)

namespace strided_tile_in_place {
constexpr int rows = 16;
__global__ void __launch_bounds__(256, 8)
    kernel(const float* in, float* out, int width, int rounds) {
  const unsigned t = blockIdx.x * blockDim.x + threadIdx.x;
  const auto place = [&](unsigned row) { return (t ^ row) + row * width; };
  float tile[rows];
#pragma unroll
  for (int row = 0; row < rows; row++) tile[row] = in[place(row)];
#pragma unroll 1
  for (int round = 0; round < rounds; round++)
#pragma unroll
    for (int row = 0; row < rows; row++)
      tile[row] = fmaf(tile[(row + 1) % rows], 0.125f, tile[row]);
#pragma unroll
  for (int row = 0; row < rows; row++) out[place(row)] = tile[row];
}
void run(Buffers& buffers) {
  const int width = 1 << 19;
  const float* in = buffers.reals(rows * width);
  kernel<<<width / 256, 256>>>(in, buffers.floatsOut(rows * width), width, 8);
}
}  // namespace strided_tile_in_place
BENCHMARK(strided_tile_in_place)
