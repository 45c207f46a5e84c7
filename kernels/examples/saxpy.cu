// One hand-written kernel.
#include "check.h"

__global__ void saxpy(int count, float factor, const float* x, float* y) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) y[index] += factor * x[index];
}

int main() {
  requireGpu();
  constexpr int count = 1000;
  float* x = allocateManaged<float>(count);
  float* y = allocateManaged<float>(count);
  for (int index = 0; index < count; ++index) x[index] = index, y[index] = 1;
  saxpy<<<(count + 255) / 256, 256>>>(count, 2, x, y);
  finishKernels();
  double sum = 0;
  for (int index = 0; index < count; ++index) sum += y[index];
  return report("sum of 2x + 1", sum, count * count);
}
