// A device template uses + on float3, and the operator is declared later in the template's own
// namespace.
#include <cstdio>

namespace geo {
template <class V>
__device__ V doubled(V v) {
  return v + v;
}
__device__ inline float3 operator+(float3 a, float3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
}  // namespace geo

__global__ void run(float* out) { *out = geo::doubled(float3{1, 2, 3}).z; }

int main() {
  float *p, got = 0;
  cudaMalloc(&p, sizeof got);
  run<<<1, 1>>>(p);
  cudaMemcpy(&got, p, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 6) std::printf("got %g, wanted 6\n", got);
  return got != 6;
}
