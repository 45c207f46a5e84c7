// Loads a kernel from the PTX that the build has embedded, and runs it through the driver API.
#include <algorithm>
#include <cstdio>
#include <numeric>
#include <vector>

#include "driver.h"

// The text that kernels.cu was compiled to.
extern "C" const char kernels_ptx[];

int main() {
  useFirstGpu();
  CUmodule module;
  CUfunction reverse;
  CHECK(cuModuleLoadData(&module, kernels_ptx));
  CHECK(cuModuleGetFunction(&reverse, module, "reverse"));

  const unsigned count = 256, bytes = count * sizeof(int);
  std::vector<int> values(count), reversed(count);
  std::iota(values.begin(), values.end(), 1);
  CUdeviceptr gpuValues;
  CHECK(cuMemAlloc(&gpuValues, bytes));
  CHECK(cuMemcpyHtoD(gpuValues, values.data(), bytes));

  void* arguments[] = {&gpuValues};  // The address of each of the kernel's arguments.
  CHECK(cuLaunchKernel(reverse, /*blocks*/ 1, 1, 1, /*threads*/ count, 1, 1,
                       /*shared memory*/ bytes, nullptr, arguments, nullptr));
  CHECK(cuMemcpyDtoH(reversed.data(), gpuValues, bytes));
  CHECK(cuMemFree(gpuValues));
  CHECK(cuModuleUnload(module));

  const bool correct = std::equal(values.rbegin(), values.rend(), reversed.begin());
  std::printf("the first value is now %d: %s\n", reversed[0], correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
