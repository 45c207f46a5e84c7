// A root of a fixed number is taken before the loop, though the branches of cosf come first.
// ptx: sqrt\.rn\.f32
// no-ptx: (?s)L__BB0_\d+:.*sqrt\.rn\.f32
#include <cmath>
#include <cstdio>

__global__ void walk(float* position, int steps, float dt) {
  float at = *position;
  for (int step = 0; step < steps; step++) {
    const float direction = cosf(at);
    at += sqrtf(dt) * direction;
  }
  *position = at;
}

int main() {
  float* position;
  if (cudaMallocManaged(&position, sizeof *position) != cudaSuccess) return 1;
  float wanted = *position = 0.25f;
  for (int step = 0; step < 9; step++) wanted += 0.125f * std::cos(wanted);
  walk<<<1, 1>>>(position, 9, 1 / 64.0f);
  cudaDeviceSynchronize();
  std::printf("got %g, wanted %g\n", *position, wanted);
  return !(std::abs(*position - wanted) < 1e-5f);
}
