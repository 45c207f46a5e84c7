// This processor. Modules are shared libraries, and the blocks of a grid run in turn.
#include <dlfcn.h>
#include <sys/mman.h>

#include <cstring>

#include "Device.h"
#include "Threads.h"

// All extern shared arrays start at one address.
extern "C" {
alignas(16) unsigned dynamic_words[device::kDynamicSharedBytes / sizeof(unsigned)];
[[gnu::alias("dynamic_words")]] extern decltype(dynamic_words) dynamic_alias;
}

namespace device {
namespace {

void (*runningKernel)(char*, char*, char*, int, int, Extra);
Launch running;

void runThread() {
  runningKernel(running.a, running.b, running.out, running.n, running.k, running.extra);
}

}  // namespace

void start() { startThreads(); }

char* reserve(size_t bytes) {
  void* start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) fail("cannot reserve addresses");
  return static_cast<char*>(start);
}

void commit(char* page) {
  if (mprotect(page, kPageBytes, PROT_READ | PROT_WRITE) != 0) fail("cannot commit memory");
}

void upload(char* to, const void* from, size_t bytes) { std::memcpy(to, from, bytes); }

void download(void* to, const char* from, size_t bytes) { std::memcpy(to, from, bytes); }

// A missing model then stops only the kernels that call it.
void* load(const char* path) {
  void* module = dlopen(path, RTLD_LAZY);
  if (module == nullptr) fail(dlerror());
  return module;
}

void unload(void* module) { dlclose(module); }

void launch(void* module, const char* kernel, Launch launch, bool backwards) {
  runningKernel = reinterpret_cast<decltype(runningKernel)>(dlsym(module, kernel));
  if (runningKernel == nullptr) fail(dlerror());
  running = launch;
  gridDim.x = launch.blocks;
  blockDim.x = launch.threads;
  for (unsigned block = 0; block < launch.blocks; ++block) {
    blockIdx.x = backwards ? launch.blocks - 1 - block : block;
    runBlock(runThread, backwards);
  }
}

}  // namespace device
