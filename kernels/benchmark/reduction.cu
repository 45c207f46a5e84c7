// Reductions, scans, sorting and searching.
#include "benchmark.h"

namespace reduce_tree {
__global__ void kernel(const float* x, const float* y, float* partial, size_t n) {
  extern __shared__ float sums[];
  float sum = 0;
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x)
    sum += x[i] * y[i];
  sums[threadIdx.x] = sum;
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step >>= 1) {
    if (threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
    __syncthreads();
  }
  if (threadIdx.x == 0) partial[blockIdx.x] = sums[0];
}
void run(Buffers& buffers) {
  const int n = 1 << 24;
  float* x = buffers.reals(n);
  float* y = buffers.reals(n);
  kernel<<<1024, 256, 256 * 4>>>(x, y, buffers.floatsOut(1024), n);
}
}  // namespace reduce_tree
BENCHMARK(reduce_tree)

namespace scan_block {
// The work-efficient scan: sums go up a tree and come down again.
__global__ void kernel(const int* in, int* out, int n) {
  extern __shared__ int tree[];
  int t = threadIdx.x, base = blockIdx.x * n, offset = 1;
  tree[2 * t] = in[base + 2 * t];
  tree[2 * t + 1] = in[base + 2 * t + 1];
  for (int active = n / 2; active > 0; active /= 2) {
    __syncthreads();
    if (t < active) tree[offset * (2 * t + 2) - 1] += tree[offset * (2 * t + 1) - 1];
    offset *= 2;
  }
  if (t == 0) tree[n - 1] = 0;
  for (int active = 1; active < n; active *= 2) {
    offset /= 2;
    __syncthreads();
    if (t < active) {
      int left = offset * (2 * t + 1) - 1, right = offset * (2 * t + 2) - 1;
      int carried = tree[left];
      tree[left] = tree[right];
      tree[right] += carried;
    }
  }
  __syncthreads();
  out[base + 2 * t] = tree[2 * t];
  out[base + 2 * t + 1] = tree[2 * t + 1];
}
void run(Buffers& buffers) {
  const int n = 1 << 23;
  int* in = buffers.indices(n, 100);
  kernel<<<n / 512, 256, 512 * 4>>>(in, buffers.exactOut<int>(n), 512);
}
}  // namespace scan_block
BENCHMARK(scan_block)

namespace bitonic_sort {
constexpr int SIZE = 512;
__global__ void kernel(const uint32_t* in, uint32_t* out) {
  __shared__ uint32_t keys[SIZE];
  int t = threadIdx.x;
  keys[t] = in[blockIdx.x * SIZE + t];
  __syncthreads();
  for (int k = 2; k <= SIZE; k *= 2) {
    for (int j = k / 2; j > 0; j /= 2) {
      int partner = t ^ j;
      if (partner > t) {
        uint32_t mine = keys[t], theirs = keys[partner];
        if ((mine > theirs) == ((t & k) == 0)) {
          keys[t] = theirs;
          keys[partner] = mine;
        }
      }
      __syncthreads();
    }
  }
  out[blockIdx.x * SIZE + t] = keys[t];
}
void run(Buffers& buffers) {
  const int n = 1 << 22;
  uint32_t* in = buffers.bits(n);
  kernel<<<n / SIZE, SIZE>>>(in, buffers.exactOut<uint32_t>(n));
}
}  // namespace bitonic_sort
BENCHMARK(bitonic_sort)

namespace kmeans_assign {
__global__ void kernel(const float* points, const float* centres, int* labels, int count,
                       int clusters, int dimensions) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= count) return;
  float nearest = INFINITY;
  int label = 0;
  for (int c = 0; c < clusters; c++) {
    float distance = 0;
    for (int d = 0; d < dimensions; d++) {
      float delta = points[d * count + id] - centres[c * dimensions + d];
      distance += delta * delta;
    }
    if (distance < nearest) {
      nearest = distance;
      label = c;
    }
  }
  labels[id] = label;
}
void run(Buffers& buffers) {
  const int count = 1 << 18, clusters = 64, dimensions = 34;
  float* points = buffers.reals(count * dimensions);
  float* centres = buffers.reals(clusters * dimensions);
  int* labels = buffers.exactOut<int>(count);
  kernel<<<count / 256, 256>>>(points, centres, labels, count, clusters, dimensions);
}
}  // namespace kmeans_assign
BENCHMARK(kmeans_assign)

namespace nearest_neighbours {
constexpr int K = 8;
__global__ void kernel(const float3* queries, const float3* points, float* out, int pointCount) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  float3 q = queries[id];
  float best[K];
  for (int i = 0; i < K; i++) best[i] = 1e30f;
  for (int p = 0; p < pointCount; p++) {
    float dx = points[p].x - q.x, dy = points[p].y - q.y, dz = points[p].z - q.z;
    float distance = dx * dx + dy * dy + dz * dz;
    if (distance >= best[K - 1]) continue;
    int slot = K - 1;
    while (slot > 0 && best[slot - 1] > distance) {
      best[slot] = best[slot - 1];
      slot--;
    }
    best[slot] = distance;
  }
  for (int i = 0; i < K; i++) out[id * K + i] = best[i];
}
void run(Buffers& buffers) {
  const int count = 1 << 17, pointCount = 2000;
  auto* queries = (float3*)buffers.reals(3 * count);
  auto* points = (float3*)buffers.reals(3 * pointCount);
  kernel<<<count / 128, 128>>>(queries, points, buffers.floatsOut(count * K), pointCount);
}
}  // namespace nearest_neighbours
BENCHMARK(nearest_neighbours)

namespace argmax_rows {
__global__ void kernel(const float* __restrict__ scores, int* __restrict__ winners, int columns) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / warpSize, lane = threadIdx.x % warpSize;
  float best = -INFINITY;
  int winner = 0;
  for (int c = lane; c < columns; c += warpSize) {
    float score = scores[size_t(row) * columns + c];
    if (score > best) {
      best = score;
      winner = c;
    }
  }
  for (int offset = warpSize / 2; offset > 0; offset /= 2) {
    float otherBest = __shfl_down_sync(0xffffffff, best, offset);
    int otherWinner = __shfl_down_sync(0xffffffff, winner, offset);
    if (otherBest > best) {
      best = otherBest;
      winner = otherWinner;
    }
  }
  if (lane == 0) winners[row] = winner;
}
void run(Buffers& buffers) {
  const int rows = 1 << 14, columns = 1000;
  float* scores = buffers.reals(rows * columns);
  kernel<<<rows / 8, 256>>>(scores, buffers.exactOut<int>(rows), columns);
}
}  // namespace argmax_rows
BENCHMARK(argmax_rows)
