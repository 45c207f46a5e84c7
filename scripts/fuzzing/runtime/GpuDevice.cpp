// The first GPU, through the driver API. Modules are cubins.
#include <cuda.h>

#include <cstdio>
#include <cstdlib>

#include "Device.h"

namespace device {
namespace {

void check(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  const char* name = "an unknown CUDA error";
  cuGetErrorName(result, &name);
  std::puts(name);
  std::exit(1);
}

CUdeviceptr addressOf(const char* pointer) { return reinterpret_cast<CUdeviceptr>(pointer); }

}  // namespace

void start() {
  CUdevice gpu = 0;
  CUcontext context = nullptr;
  check(cuInit(0));
  check(cuDeviceGet(&gpu, 0));
  check(cuDevicePrimaryCtxSetFlags(gpu, CU_CTX_SCHED_SPIN));
  check(cuDevicePrimaryCtxRetain(&context, gpu));
  check(cuCtxSetCurrent(context));
}

char* reserve(size_t bytes) {
  CUdeviceptr address = 0;
  check(cuMemAddressReserve(&address, bytes, kPageBytes, 0, 0));
  return reinterpret_cast<char*>(address);
}

void commit(char* page) {
  CUmemAllocationProp properties{};
  properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
  properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
  CUmemGenericAllocationHandle memory = 0;
  check(cuMemCreate(&memory, kPageBytes, &properties, 0));
  check(cuMemMap(addressOf(page), kPageBytes, 0, memory, 0));
  const CUmemAccessDesc access{properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  check(cuMemSetAccess(addressOf(page), kPageBytes, &access, 1));
}

void upload(char* to, const void* from, size_t bytes) {
  check(cuMemcpyHtoD(addressOf(to), from, bytes));
}

void download(void* to, const char* from, size_t bytes) {
  check(cuCtxSynchronize());
  check(cuMemcpyDtoH(to, addressOf(from), bytes));
}

void* load(const char* path) {
  CUmodule module = nullptr;
  check(cuModuleLoad(&module, path));
  return module;
}

void unload(void* module) { check(cuModuleUnload(static_cast<CUmodule>(module))); }

void launch(void* module, const char* kernel, Launch launch, bool) {
  CUfunction function = nullptr;
  check(cuModuleGetFunction(&function, static_cast<CUmodule>(module), kernel));
  void* arguments[] = {&launch.a, &launch.b, &launch.out, &launch.n, &launch.k, &launch.extra};
  check(cuLaunchKernel(function, launch.blocks, 1, 1, launch.threads, 1, 1, kDynamicSharedBytes,
                       nullptr, arguments, nullptr));
}

}  // namespace device
