// Sparse matrices, graphs, histograms and other irregular work.
#include "benchmark.h"

// Rows of about `degree` entries, whose columns ascend and lie near the diagonal.
struct Graph {
  int rows;
  const int* starts;
  const int* columns;

  Graph(Buffers& buffers, int rowCount, int degree) : rows(rowCount) {
    auto start = [=](int row) { return row * degree + row * 7 % (degree / 2); };
    starts = buffers.input<int>(rows + 1, [=](int row, Random&) { return start(row); });
    columns = buffers.input<int>(start(rows), [=](int i, Random& random) {
      int row = i / degree - (i < start(i / degree));
      return row % (rowCount - 8 * degree) + 4 * (i - start(row)) + random.below(4);
    });
  }
};

namespace spmv_csr {
__global__ void kernel(int rows, const int* starts, const int* columns, const float* values,
                       const float* x, float* y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; i++) sum += values[i] * x[columns[i]];
  y[row] = sum;
}
void run(Buffers& buffers) {
  const int rows = 1 << 18;
  Graph graph(buffers, rows, 26);
  float* values = buffers.reals((rows + 1) * 26);
  float* x = buffers.reals(rows);
  kernel<<<rows / 256, 256>>>(rows, graph.starts, graph.columns, values, x,
                              buffers.floatsOut(rows));
}
}  // namespace spmv_csr
BENCHMARK(spmv_csr)

namespace spmm_csr {
__global__ void kernel(const int* __restrict__ starts, const int* __restrict__ columns,
                       const float* __restrict__ values, const float* __restrict__ dense,
                       float* __restrict__ out, int width) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  for (int c = threadIdx.x; c < width; c += blockDim.x) {
    float sum = 0;
    for (int i = starts[row]; i < starts[row + 1]; i++)
      sum += values[i] * dense[columns[i] * width + c];
    out[row * width + c] = sum;
  }
}
void run(Buffers& buffers) {
  const int rows = 1 << 16, width = 64;
  Graph graph(buffers, rows, 38);
  float* values = buffers.reals((rows + 1) * 38);
  float* dense = buffers.reals(rows * width);
  float* out = buffers.floatsOut(rows * width);
  kernel<<<rows / 8, dim3(32, 8)>>>(graph.starts, graph.columns, values, dense, out, width);
}
}  // namespace spmm_csr
BENCHMARK(spmm_csr)

namespace triangle_count {
__global__ void kernel(Graph graph, int* triangles) {
  int u = blockIdx.x * blockDim.x + threadIdx.x;
  if (u >= graph.rows) return;
  int found = 0;
  for (int e = graph.starts[u]; e < graph.starts[u + 1]; e++) {
    int v = graph.columns[e], i = graph.starts[u], j = graph.starts[v];
    while (i < graph.starts[u + 1] && j < graph.starts[v + 1]) {
      int a = graph.columns[i], b = graph.columns[j];
      if (a == b) found++;
      if (a <= b) i++;
      if (b <= a) j++;
    }
  }
  triangles[u] = found;
}
void run(Buffers& buffers) {
  const int rows = 1 << 18;
  Graph graph(buffers, rows, 18);
  kernel<<<rows / 128, 128>>>(graph, buffers.exactOut<int>(rows));
}
}  // namespace triangle_count
BENCHMARK(triangle_count)

namespace relax_edges {
// One step of Bellman-Ford, which records each node's largest improvement.
__global__ void kernel(const int* starts, const int* targets, const int* weights,
                       const int* distances, int* gains, int nodes) {
  int u = blockIdx.x * blockDim.x + threadIdx.x;
  if (u >= nodes) return;
  for (int e = starts[u]; e < starts[u + 1]; e++) {
    int v = targets[e], gain = distances[v] - (distances[u] + weights[e]);
    if (gain > 0) atomicMax(&gains[v], gain);
  }
}
void run(Buffers& buffers) {
  const int nodes = 1 << 19;
  Graph graph(buffers, nodes, 12);
  int* weights = buffers.indices((nodes + 1) * 12, 100);
  int* distances = buffers.indices(nodes, 150);
  int* gains = buffers.exactOut<int>(nodes);
  kernel<<<nodes / 256, 256>>>(graph.starts, graph.columns, weights, distances, gains, nodes);
}
}  // namespace relax_edges
BENCHMARK(relax_edges)

namespace histogram {
__global__ void kernel(const float* samples, unsigned* bins, int n, int binCount, float low,
                       float high) {
  extern __shared__ unsigned counts[];
  for (int i = threadIdx.x; i < binCount; i += blockDim.x) counts[i] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    int bin = int((samples[i] - low) / (high - low) * binCount);
    if (bin >= 0 && bin < binCount) atomicAdd(&counts[bin], 1);
  }
  __syncthreads();
  for (int i = threadIdx.x; i < binCount; i += blockDim.x) atomicAdd(&bins[i], counts[i]);
}
void run(Buffers& buffers) {
  const int n = 1 << 24;
  float* samples = buffers.reals(n, -3, 3);
  kernel<<<1024, 256, 200 * 4>>>(samples, buffers.exactOut<unsigned>(200), n, 200, -2.5f, 2.5f);
}
}  // namespace histogram
BENCHMARK(histogram)

namespace edit_distance {
constexpr int LONGEST = 64;
__global__ void kernel(const uint8_t* words, const uint8_t* query, int* distances, int length) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  const uint8_t* word = words + id * length;
  int row[LONGEST + 1];
  for (int j = 0; j <= length; j++) row[j] = j;
  for (int i = 1; i <= length; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= length; j++) {
      int cost = (word[i - 1] & 3) != (query[j - 1] & 3);
      int best = min(min(row[j], row[j - 1]) + 1, diagonal + cost);
      diagonal = row[j];
      row[j] = best;
    }
  }
  distances[id] = row[length];
}
void run(Buffers& buffers) {
  const int count = 1 << 18, length = 30;
  uint8_t* words = buffers.bits<uint8_t>(count * length);
  uint8_t* query = buffers.bits<uint8_t>(length);
  kernel<<<count / 128, 128>>>(words, query, buffers.exactOut<int>(count), length);
}
}  // namespace edit_distance
BENCHMARK(edit_distance)
