// Stands in for the CUDA driver and CUPTI, so that runs can be recorded without a GPU. Device
// memory is the host's, and a kernel is a callback. It is written against the toolkit's headers,
// and so also checks the recorder's own declarations.
#include <cuda.h>
#include <cupti.h>
#include <dlfcn.h>
#include <sys/mman.h>

#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <vector>

#include "compare/RecordFormat.h"

namespace {

struct Kernel {
  std::string symbol;
  std::vector<size_t> parameterSizes;
};

struct State {
  CUpti_CallbackFunc callback = nullptr;
  void* subscriber = nullptr;
  CUpti_BuffersCallbackRequestFunc giveBuffer = nullptr;
  CUpti_BuffersCallbackCompleteFunc takeBuffer = nullptr;
  bool isTiming = false, isCapturing = false;
  CUresult fault = CUDA_SUCCESS;
  uint64_t clock = 1;
  std::vector<CUpti_ActivityKernel9> activities;
  std::map<std::string, Kernel> kernels;
  std::map<std::string, CUdeviceptr> variables;
};

// Outlives the recorder's exit handler.
State& state = *new State;
constexpr size_t variableBytes = 16;

template <class Type = char>
Type* at(CUdeviceptr address) {
  return reinterpret_cast<Type*>(address);
}

template <class Body>
void traced(const char* name, const void* arguments, const char* symbol, Body body) {
  CUresult result = CUDA_SUCCESS;
  CUpti_CallbackData data = {CUPTI_API_ENTER, name, arguments, &result, symbol};
  if (state.callback) state.callback(state.subscriber, CUPTI_CB_DOMAIN_DRIVER_API, 0, &data);
  result = body();
  data.callbackSite = CUPTI_API_EXIT;
  if (state.callback) state.callback(state.subscriber, CUPTI_CB_DOMAIN_DRIVER_API, 0, &data);
}

}  // namespace

// What the recorder and reedcc call. Whatever has nothing to do just succeeds.
extern "C" {

CUresult cuInit(unsigned) { return CUDA_SUCCESS; }
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute, CUdevice device) {
  *value = 9;
  return device == 0 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}
CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_ILLEGAL_ADDRESS ? "CUDA_ERROR_ILLEGAL_ADDRESS" : "CUDA_ERROR_OTHER";
  return CUDA_SUCCESS;
}
CUresult cuCtxGetCurrent(CUcontext* context) {
  *context = reinterpret_cast<CUcontext>(&state);
  return CUDA_SUCCESS;
}
CUresult cuCtxSynchronize() { return state.isCapturing ? std::abort(), state.fault : state.fault; }
CUresult cuStreamIsCapturing(CUstream, CUstreamCaptureStatus* status) {
  *status = state.isCapturing ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
  return CUDA_SUCCESS;
}
CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  *address = reinterpret_cast<CUdeviceptr>(
      mmap(nullptr, size + 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  return CUDA_SUCCESS;
}
CUresult cuMemFree(CUdeviceptr) { return CUDA_SUCCESS; }
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) {
  std::memcpy(at(to), at(from), size);
  return CUDA_SUCCESS;
}
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return cuMemcpy(to, reinterpret_cast<CUdeviceptr>(from), size);
}
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return cuMemcpy(reinterpret_cast<CUdeviceptr>(to), from, size);
}
CUresult cuMemsetD8(CUdeviceptr to, unsigned char value, size_t count) {
  std::fill_n(at(to), count, value);
  return CUDA_SUCCESS;
}
CUresult cuMemsetD32(CUdeviceptr to, unsigned value, size_t count) {
  std::fill_n(at<unsigned>(to), count, value);
  return CUDA_SUCCESS;
}
CUresult cuModuleLoadData(CUmodule*, const void*) { return CUDA_SUCCESS; }
CUresult cuModuleGetFunction(CUfunction*, CUmodule, const char*) { return CUDA_SUCCESS; }
CUresult cuFuncGetModule(CUmodule*, CUfunction) { return CUDA_SUCCESS; }
CUresult cuFuncGetName(const char** name, CUfunction function) {
  *name = reinterpret_cast<Kernel*>(function)->symbol.c_str();
  return CUDA_SUCCESS;
}
CUresult cuModuleGetGlobal(CUdeviceptr* address, size_t* size, CUmodule, const char* name) {
  if (!state.variables.contains(name)) cuMemAlloc(&state.variables[name], variableBytes);
  *address = state.variables[name];
  *size = variableBytes;
  return CUDA_SUCCESS;
}
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size) {
  const std::vector<size_t>& sizes = reinterpret_cast<Kernel*>(function)->parameterSizes;
  if (index >= sizes.size()) return CUDA_ERROR_INVALID_VALUE;
  *offset = 8 * index;
  *size = sizes[index];
  return CUDA_SUCCESS;
}

// The recorder launches only its digest kernel. Any good hash does for that.
CUresult cuLaunchKernel(CUfunction, unsigned chunks, unsigned, unsigned, unsigned, unsigned,
                        unsigned, unsigned, CUstream, void** arguments, void**) {
  const auto* table = *static_cast<uint64_t**>(arguments[0]);
  auto* results = *static_cast<uint64_t**>(arguments[1]);
  const auto& windows = *static_cast<reedcc::record::AddressWindows*>(arguments[4]);
  for (size_t chunk = 0; chunk < chunks; ++chunk) {
    const uint64_t size = table[2 * chunk + 1];
    std::vector<uint32_t> halves((size + 7) / 8 * 2);
    std::memcpy(halves.data(), at(table[2 * chunk]), size);
    results[2 * chunk + 1] = 0;
    for (size_t half = 0; half < halves.size(); half += 2)
      results[2 * chunk + 1] |= windows.hold(halves[half] | uint64_t(halves[half + 1]) << 32);
    std::ranges::replace(halves, *static_cast<uint32_t*>(arguments[2]),
                         *static_cast<uint32_t*>(arguments[3]));
    results[2 * chunk] =
        std::hash<std::string_view>()({reinterpret_cast<char*>(halves.data()), size});
  }
  return CUDA_SUCCESS;
}

CUptiResult cuptiSubscribe(CUpti_SubscriberHandle*, CUpti_CallbackFunc callback, void* subscriber) {
  if (std::getenv("MOCK_CUPTI_IS_BUSY")) return CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED;
  state.callback = callback;
  state.subscriber = subscriber;
  return CUPTI_SUCCESS;
}
CUptiResult cuptiGetResultString(CUptiResult, const char** text) {
  *text = "CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED";
  return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableDomain(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiEnableCallback(uint32_t, CUpti_SubscriberHandle, CUpti_CallbackDomain, uint32_t) {
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityRegisterCallbacks(CUpti_BuffersCallbackRequestFunc give,
                                           CUpti_BuffersCallbackCompleteFunc take) {
  state.giveBuffer = give;
  state.takeBuffer = take;
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityEnable(CUpti_ActivityKind kind) {
  state.isTiming = kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityFlushAll(uint32_t) {
  for (const CUpti_ActivityKernel9& activity : state.activities) {
    uint8_t* buffer = nullptr;
    size_t size = 0, mostRecords = 0;
    state.giveBuffer(&buffer, &size, &mostRecords);
    std::memcpy(buffer, &activity, sizeof activity);
    state.takeBuffer(nullptr, 0, buffer, size, sizeof activity);
  }
  state.activities.clear();
  return CUPTI_SUCCESS;
}
CUptiResult cuptiActivityGetNextRecord(uint8_t* buffer, size_t, CUpti_Activity** record) {
  if (*record) return CUPTI_ERROR_MAX_LIMIT_REACHED;
  *record = reinterpret_cast<CUpti_Activity*>(buffer);
  return CUPTI_SUCCESS;
}

// What the programs of the tests call, through gpu.py.

void mockStart(const char* cubin, size_t size) {
  void* recorder = dlopen(std::getenv("CUDA_INJECTION64_PATH"), RTLD_NOW);
  reinterpret_cast<int (*)()>(dlsym(recorder, "InitializeInjection"))();
  CUpti_ModuleResourceData module = {1, size, cubin};
  const CUpti_ResourceData data = {.resourceDescriptor = &module};
  if (state.callback)
    state.callback(state.subscriber, CUPTI_CB_DOMAIN_RESOURCE, CUPTI_CBID_RESOURCE_MODULE_LOADED,
                   &data);
}

CUdeviceptr mockAllocate(const char* call, size_t size) {
  CUdeviceptr address = 0;
  const cuMemAllocAsync_params arguments = {&address, size};
  traced(call, &arguments, nullptr, [&] { return cuMemAlloc(&address, size); });
  return address;
}

// For calls of which only the name and the first argument matter.
void mockCall(const char* call, CUdeviceptr argument) {
  traced(call, &argument, nullptr, [&] {
    if (std::strstr(call, "Capture")) state.isCapturing = std::strstr(call, "Begin") != nullptr;
    return CUDA_SUCCESS;
  });
}

CUdeviceptr mockVariable(const char* name) { return state.variables.at(name); }

// A graph has no symbol. `body` returns the fault that the kernel ends with, if any.
void mockLaunch(const char* symbol, unsigned blocks, uint64_t* values, const size_t* sizes,
                size_t count, uint64_t nanoseconds, CUresult (*body)()) {
  const auto stream = reinterpret_cast<CUstream>(&state);
  const auto run = [&] {
    if (!state.isCapturing) state.fault = body();
    return CUDA_SUCCESS;
  };
  if (!symbol) {
    const cuGraphLaunch_params arguments = {nullptr, stream};
    return traced("cuGraphLaunch", &arguments, nullptr, run);
  }
  Kernel& kernel =
      state.kernels.try_emplace(symbol, symbol, std::vector(sizes, sizes + count)).first->second;
  std::vector<void*> pointers;
  for (size_t index = 0; index < count; ++index) pointers.push_back(values + index);
  const cuLaunchKernel_params arguments = {
      reinterpret_cast<CUfunction>(&kernel), blocks, 1, 1, 32, 1, 1, 0, stream, pointers.data()};
  traced("cuLaunchKernel", &arguments, symbol, [&] {
    CUpti_ActivityKernel9 activity = {.kind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL};
    activity.name = kernel.symbol.c_str();
    activity.start = state.clock;
    activity.end = state.clock += nanoseconds;
    if (state.isTiming) state.activities.push_back(activity);
    return run();
  });
}
}
