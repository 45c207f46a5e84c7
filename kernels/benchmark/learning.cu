// Layers of neural networks.
#include <cuda_fp16.h>

#include "benchmark.h"

__device__ inline float warpSum(float value) {
  for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(~0u, value, offset);
  return value;
}

__device__ inline float warpMax(float value) {
  for (int offset = 16; offset > 0; offset /= 2)
    value = fmaxf(value, __shfl_xor_sync(~0u, value, offset));
  return value;
}

namespace softmax {
__global__ void kernel(const float* in, float* out, int columns) {
  int row = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32, lane = threadIdx.x % 32;
  const float* x = in + row * columns;
  float* y = out + row * columns;
  float largest = -INFINITY, sum = 0;
  for (int i = lane; i < columns; i += 32) largest = fmaxf(largest, x[i]);
  largest = warpMax(largest);
  for (int i = lane; i < columns; i += 32) sum += expf(x[i] - largest);
  sum = warpSum(sum);
  for (int i = lane; i < columns; i += 32) y[i] = expf(x[i] - largest) / sum;
}
void run(Buffers& buffers) {
  const int rows = 1 << 14, columns = 512;
  float* in = buffers.reals(rows * columns, -4, 4);
  kernel<<<rows / 4, 128>>>(in, buffers.floatsOut(rows * columns), columns);
}
}  // namespace softmax
BENCHMARK(softmax)

namespace layer_norm {
__device__ float blockSum(float value) {
  __shared__ float partial[32];
  value = warpSum(value);
  __syncthreads();
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
  __syncthreads();
  return warpSum(threadIdx.x % 32 < blockDim.x / 32 ? partial[threadIdx.x % 32] : 0);
}
__global__ void kernel(const float* in, const float* gain, const float* bias, float* out, int n) {
  const float* x = in + size_t(blockIdx.x) * n;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x) sum += x[i];
  float mean = blockSum(sum) / n;
  for (int i = threadIdx.x; i < n; i += blockDim.x) squares += (x[i] - mean) * (x[i] - mean);
  float scale = rsqrtf(blockSum(squares) / n + 1e-5f);
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    out[size_t(blockIdx.x) * n + i] = (x[i] - mean) * scale * gain[i] + bias[i];
}
void run(Buffers& buffers) {
  const int rows = 8192, n = 768;
  float* in = buffers.reals(rows * n);
  float* gain = buffers.reals(n);
  float* bias = buffers.reals(n);
  kernel<<<rows, 128>>>(in, gain, bias, buffers.floatsOut(rows * n), n);
}
}  // namespace layer_norm
BENCHMARK(layer_norm)

namespace attention_rows {
// One block for each query: scores in shared memory, then a weighted sum of the values.
__global__ void kernel(const float* q, const float* k, const float* v, float* out, int length,
                       int depth) {
  extern __shared__ float scores[];
  int head = blockIdx.y * length * depth;
  const float* query = q + head + blockIdx.x * depth;
  for (int j = threadIdx.x; j < length; j += blockDim.x) {
    float dot = 0;
    for (int d = 0; d < depth; d++) dot += query[d] * k[head + j * depth + d];
    scores[j] = expf(dot / sqrtf(depth));
  }
  __syncthreads();
  for (int d = threadIdx.x; d < depth; d += blockDim.x) {
    float sum = 0, norm = 0;
    for (int j = 0; j < length; j++) {
      sum += scores[j] * v[head + j * depth + d];
      norm += scores[j];
    }
    out[head + blockIdx.x * depth + d] = sum / norm;
  }
}
void run(Buffers& buffers) {
  const int heads = 8, length = 256, depth = 64, size = heads * length * depth;
  float* q = buffers.reals(size);
  float* k = buffers.reals(size);
  float* v = buffers.reals(size);
  kernel<<<dim3(length, heads), 64, length * 4>>>(q, k, v, buffers.floatsOut(size), length, depth);
}
}  // namespace attention_rows
BENCHMARK(attention_rows)

namespace attention_online {
constexpr int DEPTH = 32, TILE = 32;
// One thread for each query, with a running softmax over tiles of keys.
__global__ void kernel(const float* __restrict__ q, const float* __restrict__ k,
                       const float* __restrict__ v, float* __restrict__ out, int length) {
  __shared__ float keys[TILE][DEPTH], values[TILE][DEPTH];
  int head = blockIdx.y * length * DEPTH, row = blockIdx.x * blockDim.x + threadIdx.x;
  float query[DEPTH], sum[DEPTH] = {}, largest = -INFINITY, norm = 0;
  for (int d = 0; d < DEPTH; d++) query[d] = q[head + row * DEPTH + d];
  for (int t = 0; t < length; t += TILE) {
    for (int i = threadIdx.x; i < TILE * DEPTH; i += blockDim.x) {
      keys[i / DEPTH][i % DEPTH] = k[head + t * DEPTH + i];
      values[i / DEPTH][i % DEPTH] = v[head + t * DEPTH + i];
    }
    __syncthreads();
    for (int j = 0; j < TILE; j++) {
      float score = 0;
      for (int d = 0; d < DEPTH; d++) score += query[d] * keys[j][d];
      float next = fmaxf(largest, score);
      float shrink = __expf(largest - next), weight = __expf(score - next);
      norm = norm * shrink + weight;
      for (int d = 0; d < DEPTH; d++) sum[d] = sum[d] * shrink + weight * values[j][d];
      largest = next;
    }
    __syncthreads();
  }
  for (int d = 0; d < DEPTH; d++) out[head + row * DEPTH + d] = sum[d] / norm;
}
void run(Buffers& buffers) {
  const int heads = 256, length = 512, size = heads * length * DEPTH;
  float* q = buffers.reals(size);
  float* k = buffers.reals(size);
  float* v = buffers.reals(size);
  kernel<<<dim3(length / 128, heads), 128>>>(q, k, v, buffers.floatsOut(size), length);
}
}  // namespace attention_online
BENCHMARK(attention_online)

namespace bias_gelu {
__global__ void kernel(const half* in, const half* bias, float* out, int columns, int total) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < total; i += gridDim.x * blockDim.x) {
    float x = __half2float(in[i]) + __half2float(bias[i % columns]);
    out[i] = 0.5f * x * (1 + tanhf(0.7978845608f * (x + 0.044715f * x * x * x)));
  }
}
void run(Buffers& buffers) {
  const int columns = 3072, total = 4096 * columns;
  half* in = buffers.reals<half>(total, -3, 3);
  half* bias = buffers.reals<half>(columns);
  kernel<<<2048, 256>>>(in, bias, buffers.floatsOut(total), columns, total);
}
}  // namespace bias_gelu
BENCHMARK(bias_gelu)

namespace quantised_matvec {
struct Block {
  float scale;
  uint8_t nibbles[16];
};
__global__ void kernel(const Block* weights, const float* x, float* y, int blocksPerRow) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  float sum = 0;
  for (int b = threadIdx.x; b < blocksPerRow; b += 32) {
    const Block& block = weights[row * blocksPerRow + b];
    float dot = 0;
    for (int i = 0; i < 16; i++) {
      dot += ((block.nibbles[i] & 15) - 8) * x[b * 32 + i];
      dot += ((block.nibbles[i] >> 4) - 8) * x[b * 32 + 16 + i];
    }
    sum += dot * block.scale;
  }
  sum = warpSum(sum);
  if (threadIdx.x == 0) y[row] = sum;
}
void run(Buffers& buffers) {
  const int rows = 8192, blocksPerRow = 128;
  Block* weights = buffers.input<Block>(rows * blocksPerRow, [](int, Random& random) {
    Block block{random.between(0, 1), {}};
    for (uint8_t& pair : block.nibbles) pair = uint8_t(random.bits());
    return block;
  });
  float* x = buffers.reals(blocksPerRow * 32);
  kernel<<<rows / 4, dim3(32, 4)>>>(weights, x, buffers.floatsOut(rows), blocksPerRow);
}
}  // namespace quantised_matvec
BENCHMARK(quantised_matvec)
