// Kernels whose time goes to branches, searches and long chains of integer work.
#include <curand_kernel.h>

#include "benchmark.h"

namespace monte_carlo_pi {
__global__ void kernel(float* hits, int samples) {
  int id = blockIdx.x * blockDim.x + threadIdx.x, inside = 0;
  curandStatePhilox4_32_10_t state;
  curand_init(42, id, 0, &state);
  for (int i = 0; i < samples; i++) {
    float x = curand_uniform(&state), y = curand_uniform(&state);
    if (x * x + y * y <= 1) inside++;
  }
  hits[id] = inside;
}
void run(Buffers& buffers) {
  const int n = 1 << 18;
  kernel<<<n / 256, 256>>>(buffers.floatsOut(n), 256);
}
}  // namespace monte_carlo_pi
BENCHMARK(monte_carlo_pi)

namespace keccak {
__device__ uint64_t rotate(uint64_t x, int n) { return x << n | x >> (64 - n); }
__global__ void kernel(const uint64_t* constants, uint64_t* out, int rounds) {
  const int turns[24] = {1,  3,  6,  10, 15, 21, 28, 36, 45, 55, 2,  14,
                         27, 41, 56, 8,  25, 43, 62, 18, 39, 61, 20, 44};
  const int places[24] = {10, 7,  11, 17, 18, 3, 5,  16, 8,  21, 24, 4,
                          15, 23, 19, 13, 12, 2, 20, 14, 22, 9,  6,  1};
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint64_t a[25] = {uint64_t(id)}, c[5];
  for (int round = 0; round < rounds; round++) {
    for (int x = 0; x < 5; x++) c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    for (int i = 0; i < 25; i++) a[i] ^= c[(i + 4) % 5] ^ rotate(c[(i + 1) % 5], 1);
    uint64_t moving = a[1];
    for (int i = 0; i < 24; i++) {
      uint64_t displaced = a[places[i]];
      a[places[i]] = rotate(moving, turns[i]);
      moving = displaced;
    }
    for (int y = 0; y < 25; y += 5) {
      for (int x = 0; x < 5; x++) c[x] = a[y + x];
      for (int x = 0; x < 5; x++) a[y + x] ^= ~c[(x + 1) % 5] & c[(x + 2) % 5];
    }
    a[0] ^= constants[round];
  }
  out[id] = a[0];
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  uint64_t* constants = buffers.bits<uint64_t>(24);
  kernel<<<n / 128, 128>>>(constants, buffers.exactOut<uint64_t>(n), 24);
}
}  // namespace keccak
BENCHMARK(keccak)

namespace interpreter {
__global__ void kernel(const uint8_t* program, int length, uint32_t* out) {
  uint32_t id = blockIdx.x * blockDim.x + threadIdx.x, registers[4] = {id, 1, 2, 3};
  for (int pc = 0; pc < length; pc++) {
    uint32_t& target = registers[program[pc] & 3];
    uint32_t source = registers[program[pc] >> 2 & 3];
    switch (program[pc] >> 5) {
      case 0:
        target += source;
        break;
      case 1:
        target -= source + pc;
        break;
      case 2:
        target *= source | 1;
        break;
      case 3:
        target ^= source >> 3;
        break;
      case 4:
        target = max(target, source) + id;
        break;
      case 5:
        target += __popc(source);
        break;
      default:
        target = ~target;
    }
  }
  out[id] = registers[0] ^ registers[1] ^ registers[2] ^ registers[3];
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  uint8_t* program = buffers.bits<uint8_t>(200);
  kernel<<<n / 256, 256>>>(program, 200, buffers.exactOut<uint32_t>(n));
}
}  // namespace interpreter
BENCHMARK(interpreter)

namespace hash_table_lookup {
__global__ void kernel(const uint32_t* table, const uint32_t* keys, int* probes,
                       uint32_t capacity) {
  int id = blockIdx.x * blockDim.x + threadIdx.x, count = 1;
  uint32_t key = keys[id], hash = (key ^ key >> 16) * 0x85ebca6b;
  for (uint32_t slot = hash % capacity; table[slot] != key && table[slot] % 8 != 0;
       slot = (slot + 1) % capacity)
    count++;
  probes[id] = count;
}
void run(Buffers& buffers) {
  const int n = 1 << 22, capacity = 20011;
  uint32_t* table = buffers.bits(capacity);
  uint32_t* keys = buffers.bits(n);
  kernel<<<n / 256, 256>>>(table, keys, buffers.exactOut<int>(n), capacity);
}
}  // namespace hash_table_lookup
BENCHMARK(hash_table_lookup)

namespace pagerank_step {
__global__ void kernel(const int* starts, const int* sources, const int* degrees,
                       const float* ranks, float* next, int nodes) {
  int v = blockIdx.x * blockDim.x + threadIdx.x;
  if (v >= nodes) return;
  float sum = 0;
  for (int e = starts[v]; e < starts[v + 1]; e++)
    sum += ranks[sources[e]] / (degrees[sources[e]] + 1);
  next[v] = 0.15f / nodes + 0.85f * sum;
}
void run(Buffers& buffers) {
  const int nodes = 1 << 20;
  int* starts =
      buffers.input<int>(nodes + 1, [](int i, Random& random) { return 7 * i + random.below(7); });
  int* sources = buffers.input<int>(
      7 * (nodes + 1), [](int i, Random& random) { return (i / 7 + random.below(64)) % nodes; });
  int* degrees = buffers.indices(nodes, 14);
  float* ranks = buffers.reals(nodes, 0.1f, 1);
  kernel<<<nodes / 256, 256>>>(starts, sources, degrees, ranks, buffers.floatsOut(nodes), nodes);
}
}  // namespace pagerank_step
BENCHMARK(pagerank_step)

namespace coulomb_potential {
__global__ void kernel(const float* x, const float* y, const float* z, const float* charge,
                       float* potential, int atoms, float softening) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < atoms; j++) {
    if (j == i) continue;
    float dx = x[j] - x[i], dy = y[j] - y[i], dz = z[j] - z[i];
    sum += charge[j] / sqrtf(dx * dx + dy * dy + dz * dz + softening);
  }
  potential[i] = sum;
}
void run(Buffers& buffers) {
  const int points = 1 << 17;
  float* x = buffers.reals(points);
  float* y = buffers.reals(points);
  float* z = buffers.reals(points);
  float* charge = buffers.reals(points);
  kernel<<<points / 128, 128>>>(x, y, z, charge, buffers.floatsOut(points), 2000, 1e-3f);
}
}  // namespace coulomb_potential
BENCHMARK(coulomb_potential)

namespace binary_lookup {
__global__ void kernel(const float* knots, const float* values, int count, const float* queries,
                       float* out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  float x = queries[id];
  int low = 0, high = count - 1;
  while (high - low > 1) {
    int middle = (low + high) / 2;
    if (knots[middle] <= x)
      low = middle;
    else
      high = middle;
  }
  float share = (x - knots[low]) / (knots[high] - knots[low]);
  out[id] = values[low] + share * (values[high] - values[low]);
}
void run(Buffers& buffers) {
  const int count = 4000, n = 1 << 22;
  float* knots = buffers.input<float>(
      count, [](int i, Random& random) { return i + random.between(0, 0.5f); });
  float* values = buffers.reals(count, 1, 2);
  float* queries = buffers.reals(n, 1, count - 1);
  kernel<<<n / 256, 256>>>(knots, values, count, queries, buffers.floatsOut(n));
}
}  // namespace binary_lookup
BENCHMARK(binary_lookup)
