// Twelve rounds with a sine are more than LLVM unrolls, but each root is then a constant.
// no-ptx: sqrt\.
#include <cmath>
#include <cstdio>

__host__ __device__ inline float height(float place, float time) {
  float total = 0;
  for (int wave = 1; wave <= 12; wave++)
    total += sinf(place * wave + time * sqrtf(9.8f * wave)) / wave;
  return total;
}

__global__ void run(float* places, float time) {
  places[threadIdx.x] = height(places[threadIdx.x], time);
}

int main() {
  float* place;
  if (cudaMallocManaged(&place, sizeof *place) != cudaSuccess) return 1;
  const float wanted = height(*place = 0.3f, 1.5f);
  run<<<1, 1>>>(place, 1.5f);
  cudaDeviceSynchronize();
  std::printf("got %g, wanted %g\n", *place, wanted);
  return !(std::abs(*place - wanted) < 1e-4f);
}
