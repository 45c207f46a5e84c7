#include <cuda.h>
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>

#include "programs_ptx.h"
#include "scale_code.h"
#include "scale_ptx.h"

int totalOnDevice(const int* values, int count);

static int runScale(const char* image) {
  int* values = nullptr;
  void* arguments[] = {&values};
  CUmodule module;
  CUfunction kernel;
  if (cudaMalloc(&values, 5 * sizeof(int)) || cuModuleLoadData(&module, image) ||
      cuModuleGetFunction(&kernel, module, "scale") ||
      cuLaunchKernel(kernel, 1, 1, 1, 5, 1, 1, 0, nullptr, arguments, nullptr))
    return -1;
  return totalOnDevice(values, 5);
}

int main() {
  const int fromPtx = runScale(scale_ptx), fromFatbin = runScale(scale_code);
  std::printf("got %d and %d, wanted 30 twice\n", fromPtx, fromFatbin);
  const bool whole = std::strlen(programs_ptx) == programs_ptx_size;
  return fromPtx == 30 && fromFatbin == 30 && whole ? 0 : 1;
}
