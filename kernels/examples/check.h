// How the examples end: 0 for the right answer, 1 for a fault, 77 where there is no GPU.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

inline void requireGpu() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return;
  int driverVersion = 0;
  cudaDriverGetVersion(&driverVersion);
  std::printf("%s\n", driverVersion == 0 ? "there is no NVIDIA driver, so no GPU can be used"
                                         : cudaGetErrorString(status));
  std::exit(77);
}

// CUDA and its libraries all report success as 0.
inline void require(int status, const char* what) {
  if (status == 0) return;
  std::printf("%s failed with status %d\n", what, status);
  std::exit(1);
}

template <class T>
T* allocateManaged(size_t count) {
  T* values = nullptr;
  require(cudaMallocManaged(&values, count * sizeof(T)), "cudaMallocManaged");
  return values;
}

inline void finishKernels() {
  require(cudaGetLastError(), "a launch");
  require(cudaDeviceSynchronize(), "a kernel");
}

inline int report(const char* what, double got, double wanted, double tolerance = 0) {
  const bool right = std::fabs(got - wanted) <= tolerance;
  std::printf("%s: got %.10g, wanted %.10g: %s\n", what, got, wanted, right ? "right" : "WRONG");
  return right ? 0 : 1;
}
