// As patterns.cu, for the passes that work round branches.
#include <cuda_fp16.h>

#include "../benchmark/benchmark.h"

namespace sectioned_angles {
__global__ void kernel(const int* positions, float* out, int n, int section, float base) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x, row = t / 32, column = t % 32;
  float angle;
  if (column < section)
    angle = positions[row] * powf(base, column);
  else if (column < 2 * section)
    angle = positions[row + n] * powf(base, column);
  else if (column < 3 * section)
    angle = positions[row + 2 * n] * powf(base, column);
  else
    angle = positions[row + 3 * n] * powf(base, column);
  out[t] = angle;
}
void run(Buffers& buffers) {
  const int rows = 1 << 17;
  const int* positions = buffers.indices(4 * rows, 4096);
  kernel<<<rows / 8, 256>>>(positions, buffers.floatsOut(32 * rows), rows, 8, 0.9f);
}
}  // namespace sectioned_angles
BENCHMARK(sectioned_angles)

namespace gated_scale {
__global__ void kernel(const float* gates, const float* values, float* out) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float gate = gates[t];
  if (gate < 0) gate = expm1f(gate);
  out[t] = gate * values[t];
}
void run(Buffers& buffers) {
  const int n = 1 << 24;
  const float *gates = buffers.reals(n), *values = buffers.reals(n);
  kernel<<<n / 256, 256>>>(gates, values, buffers.floatsOut(n));
}
}  // namespace gated_scale
BENCHMARK(gated_scale)

namespace guarded_halves {
struct alignas(16) Chunk {
  __half values[8];
};
__global__ void kernel(const Chunk* in, float* out, int width) {
  Chunk chunks[8] = {};
#pragma unroll
  for (int i = 0; i < 8; i++)
    if (i * blockDim.x + threadIdx.x < width)
      chunks[i] = in[blockIdx.x * width + i * blockDim.x + threadIdx.x];
  __syncthreads();
  float sum = 0;
#pragma unroll
  for (const Chunk& chunk : chunks)
    for (const __half value : chunk.values) sum += float(value);
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
void run(Buffers& buffers) {
  const int rows = 4096, width = 1000;
  const auto* in = reinterpret_cast<Chunk*>(buffers.reals<__half>(rows * width * 8));
  kernel<<<rows, 128>>>(in, buffers.floatsOut(rows * 128), width);
}
}  // namespace guarded_halves
BENCHMARK(guarded_halves)

namespace signed_butterflies {
__global__ void kernel(const float* in, float* out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[t], y = 1;
  for (int i = 0; i < rounds; i++) {
    x = (t & 1 ? -x : x) + y;
    y = (t & 1 ? -y : y) + x;
  }
  out[t] = x;
}
void run(Buffers& buffers) {
  const int n = 1 << 22;
  const float* in = buffers.reals(n);
  kernel<<<n / 256, 256>>>(in, buffers.floatsOut(n), 64);
}
}  // namespace signed_butterflies
BENCHMARK(signed_butterflies)

namespace tile_with_halo {
__global__ void kernel(const float* in, float* out, int width) {
  __shared__ float tile[18][18];
  const int column = threadIdx.x, row = threadIdx.y;
  const int at = (blockIdx.y * 16 + row + 1) * width + blockIdx.x * 16 + column;
  tile[row + 1][column + 1] = in[at];
  if (column == 0) tile[row + 1][0] = in[at - 1];
  if (column == 15) tile[row + 1][17] = in[at + 1];
  if (row == 0) tile[0][column + 1] = in[at - width];
  if (row == 15) tile[17][column + 1] = in[at + width];
  __syncthreads();
  out[at - width] = tile[row][column + 1] + tile[row + 2][column + 1] + tile[row + 1][column] +
                    tile[row + 1][column + 2];
}
void run(Buffers& buffers) {
  const int width = 2048;
  const float* in = buffers.reals(width * (width + 2));
  kernel<<<dim3(width / 16, width / 16), dim3(16, 16)>>>(in, buffers.floatsOut(width * width),
                                                         width);
}
}  // namespace tile_with_halo
BENCHMARK(tile_with_halo)

namespace masked_scores {
__global__ void kernel(const float* in, float* out, int length, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  const float x = in[t];
  float best = 0;
  for (int round = 0; round < rounds; round++)
#pragma unroll
    for (int j = 0; j < 16; j++) {
      const float score = x * (round + j) - best;
      best += score < x && round * 16 + j + (t & 31) < length ? score : 0.25f;
    }
  out[t] = best;
}
void run(Buffers& buffers) {
  const int n = 1 << 20;
  const float* in = buffers.reals(n);
  kernel<<<n / 256, 256>>>(in, buffers.floatsOut(n), 200, 16);
}
}  // namespace masked_scores
BENCHMARK(masked_scores)

namespace guarded_reciprocals {
__device__ float reciprocal(float x) {
  asm volatile("rcp.approx.ftz.f32 %0, %1;" : "=f"(x) : "f"(x));
  return x;
}
__global__ void kernel(const float* in, float* out, int rounds) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[t], sum = 0;
  for (int round = 0; round < rounds; round++, x += 1)
#pragma unroll
    for (int j = 1; j <= 8; j++) sum += j * (x > j ? reciprocal(x) : 0);
  out[t] = sum;
}
void run(Buffers& buffers) {
  const int n = 1 << 20;
  const float* in = buffers.reals(n);
  kernel<<<n / 256, 256>>>(in, buffers.floatsOut(n), 32);
}
}  // namespace guarded_reciprocals
BENCHMARK(guarded_reciprocals)
