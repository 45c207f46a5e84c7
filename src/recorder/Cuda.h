// What the recorder uses of the binary interfaces of the CUDA driver and of CUPTI. Both only ever
// append to these structs. tests/compare/ checks them against the toolkit's headers.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace reedcc::recorder {

using Handle = void*;
using Address = uint64_t;

// The arguments of driver calls, as CUPTI hands them over.
struct LaunchArguments {  // A cooperative launch has no `extra`.
  Handle function;
  std::array<uint32_t, 7> shape;
  Handle stream;
  void** parameters;
  void** extra;
};

struct LaunchConfiguration {
  std::array<uint32_t, 7> shape;
  Handle stream;
};

struct ExtendedLaunchArguments {
  const LaunchConfiguration* configuration;
  Handle function;
  void** parameters;
  void** extra;
};

struct GraphLaunchArguments {
  Handle graph, stream;
};

struct KernelNodeArguments {
  Handle node, graph, dependencies;
  size_t dependencyCount;
  const Handle* settings;

  // Null where the settings name a library's kernel instead.
  Handle kernel() const { return settings[0]; }
};

struct AllocationArguments {
  Address* address;
  size_t size;
};

struct PitchedAllocationArguments {
  Address* address;
  size_t* pitch;
  size_t width, height;
};

struct RegistrationArguments {
  void* address;
  size_t size;
};

struct VariableArguments {
  Address* address;
  size_t* size;
  Handle module;
  const char* name;
};

enum CallbackDomain : uint32_t { DriverCalls = 1, Resources = 3 };
enum ResourceEvent : uint32_t { ContextEnding = 2, ModuleLoaded = 6 };

struct DriverCall {
  uint32_t hasReturned;
  const char* name;
  const void* arguments;
  const int* result;
  const char* symbol;

  template <class Arguments>
  const Arguments& as() const {
    return *static_cast<const Arguments*>(arguments);
  }
};

struct LoadedModule {
  uint32_t id;
  size_t size;
  const char* cubin;
};

struct ResourceChange {
  Handle context, stream;
  const LoadedModule* module;
};

inline constexpr uint32_t kernelActivityKind = 10;

struct KernelActivity {
  uint32_t kind;
  uint16_t cacheSettings, registers;
  uint64_t partitioning, start, end;
  std::array<uint64_t, 9> unused;
  const char* symbol;
};

// Both throw Error if the library or the function is missing.
void loadCupti(const std::string& path);
void* cuptiFunction(const char* name);
// Null if the driver is too old to have it.
void* driverFunction(const char* name);

std::string driverErrorName(int status);
void requireOfDriver(const char* name, int status);
void requireOfCupti(const char* name, int status);

// The types of the arguments must be those of the function's parameters.
template <class... Arguments>
int tryDriver(const char* name, Arguments... arguments) {
  constexpr int notFound = 500;
  const auto function = reinterpret_cast<int (*)(Arguments...)>(driverFunction(name));
  return function ? function(arguments...) : notFound;
}

template <class... Arguments>
int tryCupti(const char* name, Arguments... arguments) {
  return reinterpret_cast<int (*)(Arguments...)>(cuptiFunction(name))(arguments...);
}

// These throw Error where the call fails.
template <class... Arguments>
void callDriver(const char* name, Arguments... arguments) {
  requireOfDriver(name, tryDriver(name, arguments...));
}

template <class... Arguments>
void callCupti(const char* name, Arguments... arguments) {
  requireOfCupti(name, tryCupti(name, arguments...));
}

}  // namespace reedcc::recorder
