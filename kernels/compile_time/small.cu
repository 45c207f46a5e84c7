#include <cstdio>

__global__ void scale(float* values, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) values[index] = values[index] * 1000 + 1;
}

int main() {
  float* values;
  cudaMallocManaged(&values, 256 * sizeof(float));
  scale<<<1, 256>>>(values, 256);
  cudaDeviceSynchronize();
  std::printf("%g\n", values[0]);
}
