#pragma once

namespace {
__constant__ int gain = 1;
}
static __constant__ const int limits[2] = {10, 20};
template <class T>
__device__ T perType = 5;

inline void setGain(int value) { cudaMemcpyToSymbol(gain, &value, sizeof value); }

inline int readLimit() {
  int limit = 0;
  cudaMemcpyFromSymbol(&limit, limits, sizeof limit, sizeof limit);
  return limit;
}

inline int readPerType() {
  int value = 0;
  cudaMemcpyFromSymbol(&value, perType<int>, sizeof value);
  return value;
}
