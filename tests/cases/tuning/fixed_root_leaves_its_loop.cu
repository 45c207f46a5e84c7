// A root of a fixed number is taken before the loop, though the branches of cosf come first.
// ptx: sqrt\.rn\.f32
// no-ptx: (?s)L__BB0_\d+:.*sqrt\.rn\.f32
#include <cmath>
#include <cstdio>

__host__ __device__ inline float grow(float size, int steps, float rate, float spread) {
  float total = 0;
  for (int step = 0; step < steps; step++) {
    const float push = logf(size) * cosf(size);
    size *= expf(rate * spread + spread * sqrtf(rate) * push);
    total += size;
  }
  return total / steps;
}

__global__ void run(float* sizes, int steps, float rate, float spread) {
  sizes[threadIdx.x] = grow(sizes[threadIdx.x], steps, rate, spread);
}

int main() {
  float* size;
  if (cudaMallocManaged(&size, sizeof *size) != cudaSuccess) return 1;
  const float wanted = grow(*size = 2, 9, 0.04f, 0.5f);
  run<<<1, 1>>>(size, 9, 0.04f, 0.5f);
  cudaDeviceSynchronize();
  std::printf("got %g, wanted %g\n", *size, wanted);
  return !(std::abs(*size - wanted) < 1e-4f);
}
