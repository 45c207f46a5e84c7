// EXPECT works in host and device code; main ends with `return verdict();`.
#pragma once

#include <cstdio>

static __device__ int failedOnDevice;
static int failedOnHost;

static __host__ __device__ void expect(bool holds, int line) {
  if (holds) return;
#ifdef __CUDA_ARCH__
  atomicCAS(&failedOnDevice, 0, line);
#else
  if (!failedOnHost) failedOnHost = line;
#endif
}

#define EXPECT(...) expect((__VA_ARGS__), __LINE__)

static int verdict() {
  int line = 0;
  cudaDeviceSynchronize();
  cudaMemcpyFromSymbol(&line, failedOnDevice, sizeof line);
  const cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess && !line && !failedOnHost) return 0;
  std::printf("%s; failed line on the device: %d, on the host: %d\n", cudaGetErrorName(status),
              line, failedOnHost);
  return 1;
}
