// NVRTC compiles a kernel, and the driver API loads and launches it.
// libs: -lnvrtc -lcuda
#include <cuda.h>
#include <nvrtc.h>

#include <vector>

#include "check.h"

int main() {
  const char* source = R"(extern "C" __global__ void scale(float* x, float by) { *x *= by; })";
  nvrtcProgram program;
  size_t size;
  CALL(nvrtcCreateProgram(&program, source, "scale.cu", 0, nullptr, nullptr));
  CALL(nvrtcCompileProgram(program, 0, nullptr));
  CALL(nvrtcGetPTXSize(program, &size));
  std::vector<char> ptx(size);
  CALL(nvrtcGetPTX(program, ptx.data()));

  CUcontext context;
  CUmodule module;
  CUfunction scale;
  CUdeviceptr onDevice;
  float value = 3, by = 2.5f;
  void* arguments[] = {&onDevice, &by};
  CALL(cuInit(0));
  CALL(cuDevicePrimaryCtxRetain(&context, 0));
  CALL(cuCtxSetCurrent(context));
  CALL(cuModuleLoadData(&module, ptx.data()));
  CALL(cuModuleGetFunction(&scale, module, "scale"));
  CALL(cuMemAlloc(&onDevice, sizeof value));
  CALL(cuMemcpyHtoD(onDevice, &value, sizeof value));
  CALL(cuLaunchKernel(scale, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
  CALL(cuMemcpyDtoH(&value, onDevice, sizeof value));
  CHECK(value == 7.5f);
}
