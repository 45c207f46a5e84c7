// What the runner needs of a processor. CpuDevice.cpp and GpuDevice.cpp each implement it, and end
// the process where anything fails.
#pragma once

#include <cstddef>
#include <cstdint>

#include "Extra.h"

struct Launch {
  unsigned blocks, threads;
  char* a;
  char* b;
  char* out;
  int n, k;
  Extra extra;
};

namespace device {

constexpr size_t kPageBytes = 2 << 20;
constexpr size_t kDynamicSharedBytes = 1024;

void start();
// Addresses that fault until `commit` puts a page behind them.
char* reserve(size_t bytes);
void commit(char* page);
void upload(char* to, const void* from, size_t bytes);
void download(void* to, const char* from, size_t bytes);
void* load(const char* path);
void unload(void* module);
// A CPU runs the threads in turn, and `backwards` reverses their order.
void launch(void* module, const char* kernel, Launch launch, bool backwards);

}  // namespace device
