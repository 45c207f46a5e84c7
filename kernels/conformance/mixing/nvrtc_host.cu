// Usage: nvrtc_host CUBIN
#include <cuda.h>

#include <cstddef>

#include "expect.cuh"

static void check(CUresult status) {
  if (status == CUDA_SUCCESS) return;
  std::printf("FAILED with driver error %d\n", int(status));
  std::exit(1);
}

int main(int count, char** words) {
  if (count != 2) return 2;
  double* result = newResult();
  CUmodule module;
  CUfunction kernel;
  check(cuModuleLoad(&module, words[1]));
  check(cuModuleGetFunction(&kernel, module, "digestKernel"));

  struct Arguments {
    char small;
    Record record;
    Odd odd;
    short last;
    double* result;
  } all = {-4, someRecord, someOdd, 1000, result};
  void* each[] = {&all.small, &all.record, &all.odd, &all.last, &all.result};
  check(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, each, nullptr));
  expect("arguments one by one", take(result), someDigest);

  // Here the host's compiler also decides where each argument lies.
  size_t size = offsetof(Arguments, result) + sizeof all.result;
  void* buffer[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &all, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                    CU_LAUNCH_PARAM_END};
  check(cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, buffer));
  expect("arguments in one buffer", take(result), someDigest);
  return failures != 0;
}
