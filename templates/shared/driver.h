// Small helpers for CUDA's driver API.
#pragma once

#include <cuda.h>

#include <cstdio>
#include <cstdlib>

// Calls report failure only through what they return, so each one is wrapped in this.
#define CHECK(call) checkStatus((call), #call, __FILE__, __LINE__)

inline void checkStatus(CUresult status, const char* call, const char* file, int line) {
  if (status == CUDA_SUCCESS) return;
  const char* reason = "unknown error";
  cuGetErrorString(status, &reason);
  std::fprintf(stderr, "%s:%d: %s failed: %s\n`reedcc doctor` checks the driver and the GPU.\n",
               file, line, call, reason);
  std::exit(EXIT_FAILURE);
}

// Makes the first GPU the one that later calls mean.
inline CUdevice useFirstGpu() {
  CUdevice device;
  CUcontext context;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));
  return device;
}
