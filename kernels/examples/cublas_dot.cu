// cuBLAS takes the dot product of a vector that a kernel filled. Link with -lcublas.
#include <cublas_v2.h>

#include "check.h"

__global__ void countUp(double* values) { values[threadIdx.x] = threadIdx.x + 1; }

int main() {
  requireGpu();
  constexpr int count = 100;
  double* values = allocateManaged<double>(count);
  countUp<<<1, count>>>(values);
  finishKernels();
  cublasHandle_t handle;
  require(cublasCreate(&handle), "cublasCreate");
  double sum = 0;
  require(cublasDdot(handle, count, values, 1, values, 1, &sum), "cublasDdot");
  cublasDestroy(handle);
  return report("sum of squares", sum, count * (count + 1) * (2 * count + 1) / 6.0);
}
