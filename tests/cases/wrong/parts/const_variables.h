#pragma once

#include "results.h"

struct Pair {
  int first, second;
};

__device__ constexpr int byConstexpr[2] = {1, 2};
__device__ const Pair unusedPair = {3, 4};
static __constant__ const int inConstantMemory[2] = {5, 6};
namespace {
__constant__ constexpr int unnamed[2] = {7, 8};
}
template <class T>
__device__ const T instance[2] = {9, 10};
extern __device__ const int exported[2] = {11, 12};
__device__ const int large[20000] = {13, 14};

__global__ void run(int at) {
  results[0] = byConstexpr[at] + inConstantMemory[at] + instance<int>[at] + exported[at];
  results[1] = large[at];
}

template <class Symbol>
int secondOf(const Symbol& symbol) {
  int value = 0;
  cudaMemcpyFromSymbol(&value, symbol, sizeof value, sizeof value);
  return value;
}

int main() {
  const int read[] = {secondOf(byConstexpr), secondOf(unusedPair),    secondOf(inConstantMemory),
                      secondOf(unnamed),     secondOf(instance<int>), secondOf(exported),
                      secondOf(large)};
  for (int index = 0; index < 7; ++index)
    if (read[index] != 2 * index + 2) return std::printf("read %d at %d\n", read[index], index), 1;
  run<<<1, 1>>>(1);
  return expect({30, 14});
}
