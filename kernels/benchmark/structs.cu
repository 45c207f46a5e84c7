// Structs passed by value, small classes and lambdas.
#include "benchmark.h"

template <class Body>
__global__ void forEach(int count, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

struct Vector {
  float x, y, z;
  __device__ Vector operator+(Vector o) const { return {x + o.x, y + o.y, z + o.z}; }
  __device__ Vector operator-(Vector o) const { return {x - o.x, y - o.y, z - o.z}; }
  __device__ Vector operator*(float s) const { return {x * s, y * s, z * s}; }
  __device__ float dot(Vector o) const { return x * o.x + y * o.y + z * o.z; }
  __device__ float length() const { return sqrtf(dot(*this)); }
};

namespace polynomial_parameter {
struct Polynomials {
  int count, degree;
  float coefficients[8][24];
};
__global__ void kernel(Polynomials p, const float* in, float* out) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  float x = in[id], largest = -INFINITY;
  for (int k = 0; k < p.count; k++) {
    float y = 0;
    for (int i = p.degree; i >= 0; i--) y = y * x + p.coefficients[k][i];
    largest = fmaxf(largest, y);
  }
  out[id] = largest;
}
void run(Buffers& buffers) {
  const int n = 1 << 22;
  Polynomials p{8, 20, {}};
  Random random{7};
  for (auto& row : p.coefficients)
    for (float& coefficient : row) coefficient = random.between(-1, 1);
  float* in = buffers.reals(n);
  kernel<<<n / 256, 256>>>(p, in, buffers.floatsOut(n));
}
}  // namespace polynomial_parameter
BENCHMARK(polynomial_parameter)

namespace tensor_permute {
struct Layout {
  int rank;
  int64_t sizes[8], strides[8];
};
__device__ int64_t offsetOf(const Layout& layout, int64_t index) {
  int64_t offset = 0;
  for (int d = layout.rank - 1; d >= 0; d--) {
    offset += index % layout.sizes[d] * layout.strides[d];
    index /= layout.sizes[d];
  }
  return offset;
}
__global__ void kernel(const float* in, float* out, Layout layout, int64_t total) {
  int64_t i = blockIdx.x * int64_t(blockDim.x) + threadIdx.x;
  if (i < total) out[i] = in[offsetOf(layout, i)];
}
void run(Buffers& buffers) {
  const int total = 12 * 20 * 24 * 10 * 96;
  Layout layout{5, {12, 20, 24, 10, 96}, {96, 96 * 12 * 10, 96 * 12 * 10 * 20, 96 * 12, 1}};
  float* in = buffers.reals(total);
  kernel<<<total / 256, 256>>>(in, buffers.floatsOut(total), layout, total);
}
}  // namespace tensor_permute
BENCHMARK(tensor_permute)

namespace ray_march {
struct Sphere {
  Vector centre;
  float radius;
};
struct Scene {
  int count;
  Sphere spheres[16];
  __device__ float distance(Vector point) const {
    float nearest = 4;
    for (int i = 0; i < count; i++)
      nearest = fminf(nearest, (point - spheres[i].centre).length() - spheres[i].radius);
    return nearest;
  }
};
__global__ void kernel(Scene scene, float* depths, int size, int steps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  Vector direction{2.0f * x / size - 1, 2.0f * y / size - 1, 1.5f};
  direction = direction * (1 / direction.length());
  float depth = 0;
  for (int step = 0; step < steps && depth < 20; step++) depth += scene.distance(direction * depth);
  depths[y * size + x] = fminf(depth, 20);
}
void run(Buffers& buffers) {
  const int size = 1024;
  Scene scene{14, {}};
  Random random{3};
  for (Sphere& s : scene.spheres)
    s = {{random.between(-4, 4), random.between(-4, 4), random.between(5, 9)}, 1};
  float* depths = buffers.floatsOut(size * size);
  kernel<<<dim3(size / 16, size / 16), dim3(16, 16)>>>(scene, depths, size, 16);
}
}  // namespace ray_march
BENCHMARK(ray_march)

namespace lambda_integrate {
template <class Function>
__device__ float simpson(Function f, float low, float high, int intervals) {
  float h = (high - low) / intervals, sum = f(low) + f(high);
  for (int i = 1; i < intervals; i++) sum += (i % 2 ? 4 : 2) * f(low + i * h);
  return sum * h / 3;
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  int intervals = 200;
  float* widths = buffers.reals(n, 0.5f, 2);
  float* out = buffers.floatsOut(n);
  forEach<<<n / 256, 256>>>(n, [=] __device__(int i) {
    float width = widths[i];
    out[i] = simpson([=](float x) { return expf(-width * x) / (1 + x * x); }, 0, 4, intervals);
  });
}
}  // namespace lambda_integrate
BENCHMARK(lambda_integrate)

namespace lambda_springs {
struct Particle {
  Vector position, velocity;
  float mass, charge;
};
void run(Buffers& buffers) {
  const int n = 1 << 19;
  int anchorCount = 24, steps = 4;
  auto* particles = (Particle*)buffers.reals(8 * n, 1, 2);
  auto* anchors = (Vector*)buffers.reals(3 * anchorCount);
  Particle* out = buffers.floatsOut<Particle>(n);
  forEach<<<n / 256, 256>>>(n, [=] __device__(int i) {
    Particle p = particles[i];
    for (int step = 0; step < steps; step++) {
      Vector force{0, 0, -9.8f * p.mass};
      for (int a = 0; a < anchorCount; a++) {
        Vector stretch = anchors[a] - p.position;
        force = force + stretch * (p.charge * (1 - 0.5f / stretch.length()));
      }
      p.velocity = p.velocity + force * (0.01f / p.mass);
      p.position = p.position + p.velocity * 0.01f;
    }
    out[i] = p;
  });
}
}  // namespace lambda_springs
BENCHMARK(lambda_springs)

namespace decision_forest {
struct Node {
  int feature;
  float threshold;
};
struct Forest {
  const Node* nodes;
  int trees, depth;
  __device__ float predict(const float* features) const {
    float sum = 0;
    for (int t = 0; t < trees; t++) {
      const Node* tree = nodes + (t << (depth + 1));
      int at = 1;
      for (int level = 0; level < depth; level++)
        at = 2 * at + (features[tree[at].feature] > tree[at].threshold);
      sum += tree[at].threshold;
    }
    return sum;
  }
};
__global__ void kernel(Forest forest, const float* samples, float* out, int count) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  float features[12];
  for (int f = 0; f < 12; f++) features[f] = samples[f * count + id];
  out[id] = forest.predict(features);
}
void run(Buffers& buffers) {
  const int count = 1 << 18, trees = 50, depth = 6;
  Node* nodes = buffers.input<Node>(trees << (depth + 1), [](int, Random& random) {
    return Node{random.below(12), random.between(-1, 1)};
  });
  float* samples = buffers.reals(12 * count);
  kernel<<<count / 256, 256>>>(Forest{nodes, trees, depth}, samples, buffers.floatsOut(count),
                               count);
}
}  // namespace decision_forest
BENCHMARK(decision_forest)

namespace lambda_orbits {
template <class Force>
__device__ Vector leapfrog(Force force, Vector position, Vector velocity, float dt, int steps) {
  for (int step = 0; step < steps; step++) {
    velocity = velocity + force(position) * (dt / 2);
    position = position + velocity * dt;
    velocity = velocity + force(position) * (dt / 2);
  }
  return position;
}
void run(Buffers& buffers) {
  const int n = 1 << 19;
  int steps = 60;
  float mass = 1.5f;
  float* radii = buffers.reals(n, 1, 2);
  float* out = buffers.floatsOut(n);
  forEach<<<n / 256, 256>>>(n, [=] __device__(int i) {
    auto gravity = [=](Vector at) { return at * (-mass / (at.dot(at) * at.length())); };
    out[i] = leapfrog(gravity, {radii[i], 0, 0.1f}, {0, 1, 0}, 0.01f, steps).length();
  });
}
}  // namespace lambda_orbits
BENCHMARK(lambda_orbits)
