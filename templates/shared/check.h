// CUDA calls report failure only through what they return, so each one is wrapped in CHECK.
#pragma once

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call) checkStatus((call), #call, __FILE__, __LINE__)

inline void checkStatus(cudaError_t status, const char* call, const char* file, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s:%d: %s failed: %s\n`reedcc doctor` checks the driver and the GPU.\n",
               file, line, call, cudaGetErrorString(status));
  std::exit(EXIT_FAILURE);
}
