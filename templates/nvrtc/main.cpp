// Compiles a kernel while it runs, for the GPU that it finds. This file is plain C++.
#include <nvrtc.h>

#include <cstdio>
#include <string>
#include <vector>

#include "driver.h"

// FACTOR is defined only when the kernel is compiled.
const char* const kernelSource = R"(
extern "C" __global__ void multiples(int* values) { values[threadIdx.x] = FACTOR * threadIdx.x; }
)";

// Lets CHECK take NVRTC's calls too.
void checkStatus(nvrtcResult status, const char* call, const char* file, int line) {
  if (status == NVRTC_SUCCESS) return;
  std::fprintf(stderr, "%s:%d: %s failed: %s\n", file, line, call, nvrtcGetErrorString(status));
  std::exit(EXIT_FAILURE);
}

std::vector<char> compileKernel(CUdevice device, int factor) {
  int major, minor;
  CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
  CHECK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
  const std::string architecture = "-arch=sm_" + std::to_string(10 * major + minor);
  const std::string macro = "-DFACTOR=" + std::to_string(factor);
  const char* options[] = {architecture.c_str(), macro.c_str()};

  nvrtcProgram program;
  CHECK(nvrtcCreateProgram(&program, kernelSource, "multiples.cu", 0, nullptr, nullptr));
  const nvrtcResult compilation = nvrtcCompileProgram(program, 2, options);
  size_t size;
  CHECK(nvrtcGetProgramLogSize(program, &size));
  std::vector<char> log(size + 1);
  CHECK(nvrtcGetProgramLog(program, log.data()));
  std::fputs(log.data(), stderr);
  CHECK(compilation);

  CHECK(nvrtcGetCUBINSize(program, &size));
  std::vector<char> code(size);
  CHECK(nvrtcGetCUBIN(program, code.data()));
  CHECK(nvrtcDestroyProgram(&program));
  return code;
}

int main() {
  const int factor = 7, count = 100;
  const std::vector<char> code = compileKernel(useFirstGpu(), factor);
  CUmodule module;
  CUfunction multiples;
  CHECK(cuModuleLoadData(&module, code.data()));
  CHECK(cuModuleGetFunction(&multiples, module, "multiples"));

  CUdeviceptr gpuValues;
  CHECK(cuMemAlloc(&gpuValues, count * sizeof(int)));
  void* arguments[] = {&gpuValues};
  CHECK(cuLaunchKernel(multiples, 1, 1, 1, count, 1, 1, 0, nullptr, arguments, nullptr));
  std::vector<int> values(count);
  CHECK(cuMemcpyDtoH(values.data(), gpuValues, count * sizeof(int)));
  CHECK(cuMemFree(gpuValues));
  CHECK(cuModuleUnload(module));

  bool correct = true;
  for (int index = 0; index < count; ++index) correct &= values[index] == factor * index;
  std::printf("%d * %d = %d: %s\n", factor, count - 1, values.back(),
              correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
