// Simulation, Monte Carlo and double-precision mathematics.
#include "benchmark.h"

namespace nbody {
__global__ void kernel(const float4* bodies, float4* accelerations, int count) {
  extern __shared__ float4 tile[];
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  float4 me = bodies[id];
  float ax = 0, ay = 0, az = 0;
  for (int start = 0; start < count; start += blockDim.x) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockDim.x; j++) {
      float dx = tile[j].x - me.x, dy = tile[j].y - me.y, dz = tile[j].z - me.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + 0.01f);
      float pull = tile[j].w * inverse * inverse * inverse;
      ax += dx * pull;
      ay += dy * pull;
      az += dz * pull;
    }
    __syncthreads();
  }
  accelerations[id] = make_float4(ax, ay, az, 0);
}
void run(Buffers& buffers) {
  const int count = 1 << 15;
  auto* bodies = (float4*)buffers.reals(4 * count, 0, 10);
  kernel<<<count / 128, 128, 128 * 16>>>(bodies, buffers.floatsOut<float4>(count), count);
}
}  // namespace nbody
BENCHMARK(nbody)

namespace monte_carlo_option {
__device__ float uniform(uint32_t& state) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return ((state >> 8) + 1) / 16777216.0f;
}
__global__ void kernel(const uint32_t* seeds, float* payoffs, int steps, float rate, float sigma) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t state = seeds[id] | 1;
  float dt = 1.0f / steps, price = 100, total = 0;
  for (int step = 0; step < steps; step++) {
    float radius = sqrtf(-2 * logf(uniform(state)));
    float normal = radius * cosf(6.2831853f * uniform(state));
    price *= expf((rate - 0.5f * sigma * sigma) * dt + sigma * sqrtf(dt) * normal);
    total += price;
  }
  payoffs[id] = fmaxf(total / steps - 100, 0);
}
void run(Buffers& buffers) {
  const int paths = 1 << 19;
  uint32_t* seeds = buffers.bits(paths);
  kernel<<<paths / 256, 256>>>(seeds, buffers.floatsOut(paths), 252, 0.05f, 0.3f);
}
}  // namespace monte_carlo_option
BENCHMARK(monte_carlo_option)

namespace implied_volatility {
__device__ double normalCdf(double x) { return 0.5 * erfc(-x / sqrt(2.0)); }
// Newton's method on the Black-Scholes price.
__global__ void kernel(const double* strikes, const double* years, double* out, int iterations) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  double strike = strikes[id], t = years[id], sigma = 0.4;
  for (int i = 0; i < iterations; i++) {
    double d1 = (log(100 / strike) + (0.02 + sigma * sigma / 2) * t) / (sigma * sqrt(t));
    double d2 = d1 - sigma * sqrt(t);
    double price = 100 * normalCdf(d1) - strike * exp(-0.02 * t) * normalCdf(d2);
    double vega = 100 * sqrt(t) * exp(-d1 * d1 / 2) / 2.5066282746310002;
    sigma -= (price - 18) / vega;
  }
  out[id] = sigma;
}
void run(Buffers& buffers) {
  const int count = 1 << 21;
  double* strikes = buffers.reals<double>(count, 95, 110);
  double* years = buffers.reals<double>(count, 0.5f, 2);
  kernel<<<count / 256, 256>>>(strikes, years, buffers.doublesOut(count), 6);
}
}  // namespace implied_volatility
BENCHMARK(implied_volatility)

namespace mandelbrot {
__global__ void kernel(float* counts, int width, int height, int limit) {
  int px = blockIdx.x * blockDim.x + threadIdx.x, py = blockIdx.y * blockDim.y + threadIdx.y;
  double cx = -2.0 + 2.5 * px / width, cy = -1.25 + 2.5 * py / height, x = 0, y = 0;
  int count = 0;
  while (count < limit && x * x + y * y < 4) {
    double next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
    count++;
  }
  counts[py * width + px] = count;
}
void run(Buffers& buffers) {
  const int n = 3072;
  kernel<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(buffers.floatsOut(n * n), n, n, 128);
}
}  // namespace mandelbrot
BENCHMARK(mandelbrot)

namespace lennard_jones {
struct Atom {
  double x, y, z, charge;
};
__global__ void kernel(const Atom* atoms, const int* neighbours, double* forces, int count,
                       int neighbourCount, double cutoff) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= count) return;
  Atom me = atoms[id];
  double fx = 0, fy = 0, fz = 0;
  for (int n = 0; n < neighbourCount; n++) {
    Atom other = atoms[neighbours[n * count + id]];
    double dx = me.x - other.x, dy = me.y - other.y, dz = me.z - other.z;
    double r2 = dx * dx + dy * dy + dz * dz + 0.5;
    if (r2 < cutoff * cutoff) {
      double inverse2 = 1 / r2, inverse6 = inverse2 * inverse2 * inverse2;
      double force =
          inverse2 * (inverse6 * (48 * inverse6 - 24) + me.charge * other.charge / sqrt(r2));
      fx += dx * force;
      fy += dy * force;
      fz += dz * force;
    }
  }
  forces[3 * id] = fx;
  forces[3 * id + 1] = fy;
  forces[3 * id + 2] = fz;
}
void run(Buffers& buffers) {
  const int count = 1 << 18, neighbourCount = 48;
  auto* atoms = (Atom*)buffers.reals<double>(4 * count, 0, 3);
  int* neighbours = buffers.input<int>(count * neighbourCount, [](int i, Random& random) {
    return (i % count + 1 + random.below(128)) % count;
  });
  double* forces = buffers.doublesOut(3 * count);
  kernel<<<count / 128, 128>>>(atoms, neighbours, forces, count, neighbourCount, 2.5);
}
}  // namespace lennard_jones
BENCHMARK(lennard_jones)

namespace fft_shared {
__global__ void kernel(const float2* in, float2* out, int logSize) {
  extern __shared__ float2 points[];
  int size = 1 << logSize;
  for (int i = threadIdx.x; i < size; i += blockDim.x)
    points[__brev(i) >> (32 - logSize)] = in[blockIdx.x * size + i];
  for (int span = 1; span < size; span *= 2) {
    __syncthreads();
    for (int i = threadIdx.x; i < size / 2; i += blockDim.x) {
      int k = i % span, low = i / span * 2 * span + k;
      float s, c;
      sincospif(-float(k) / span, &s, &c);
      float2 a = points[low], b = points[low + span];
      float2 turned = make_float2(b.x * c - b.y * s, b.x * s + b.y * c);
      points[low] = make_float2(a.x + turned.x, a.y + turned.y);
      points[low + span] = make_float2(a.x - turned.x, a.y - turned.y);
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < size; i += blockDim.x) out[blockIdx.x * size + i] = points[i];
}
void run(Buffers& buffers) {
  const int total = 1 << 22;
  auto* in = (float2*)buffers.reals(2 * total);
  kernel<<<total / 1024, 256, 1024 * 8>>>(in, buffers.floatsOut<float2>(total), 10);
}
}  // namespace fft_shared
BENCHMARK(fft_shared)

namespace random_walk {
__global__ void kernel(const uint32_t* seeds, float* distances, int steps, float diffusion,
                       float dt) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  uint32_t state = seeds[id];
  float x = 0, y = 0, travelled = 0;
  for (int step = 0; step < steps; step++) {
    state = state * 1664525u + 1013904223u;
    float angle = (state >> 8) * (6.2831853f / 16777216.0f);
    float length = sqrtf(4 * diffusion * dt);
    x += length * cosf(angle);
    y += length * sinf(angle);
    travelled += x * x + y * y;
  }
  distances[id] = travelled / steps;
}
void run(Buffers& buffers) {
  const int walkers = 1 << 19;
  uint32_t* seeds = buffers.bits(walkers);
  kernel<<<walkers / 256, 256>>>(seeds, buffers.floatsOut(walkers), 150, 0.7f, 0.01f);
}
}  // namespace random_walk
BENCHMARK(random_walk)
