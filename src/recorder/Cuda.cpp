#include "recorder/Cuda.h"

#include <dlfcn.h>

#include "support/Error.h"

namespace reedcc::recorder {
namespace {

void* cuptiLibrary = nullptr;

}  // namespace

void loadCupti(const std::string& path) {
  // A process can have only one CUPTI at work, and PyTorch brings its own.
  for (const char* loaded : {"libcupti.so.13", "libcupti.so.12"})
    if (!cuptiLibrary) cuptiLibrary = dlopen(loaded, RTLD_NOW | RTLD_NOLOAD);
  if (!cuptiLibrary) cuptiLibrary = dlopen(path.c_str(), RTLD_NOW);
  if (!cuptiLibrary) throw Error{.cause = dlerror()};
}

void* cuptiFunction(const char* name) {
  void* function = dlsym(cuptiLibrary, name);
  if (!function) throw Error{.cause = std::string("CUPTI has no ") + name};
  return function;
}

void* driverFunction(const char* name) {
  static void* const driver = dlopen("libcuda.so.1", RTLD_LAZY);
  return driver ? dlsym(driver, name) : nullptr;
}

std::string driverErrorName(int status) {
  const char* name = nullptr;
  tryDriver("cuGetErrorName", status, &name);
  return name ? name : "error " + std::to_string(status);
}

void requireOfDriver(const char* name, int status) {
  if (status != 0) throw Error{.cause = std::string(name) + " gave " + driverErrorName(status)};
}

void requireOfCupti(const char* name, int status) {
  if (status == 0) return;
  const char* description = "an unknown error";
  tryCupti("cuptiGetResultString", status, &description);
  throw Error{.cause = std::string(name) + " gave " + description};
}

}  // namespace reedcc::recorder
