// Lets kernels check their own answers, and reports the first wrong one.
#pragma once

#include <cstdio>

__device__ int failed_line;
__device__ int checks_made;

#define CHECK(...)                                            \
  do {                                                        \
    atomicAdd(&checks_made, 1);                               \
    if (!(__VA_ARGS__)) atomicCAS(&failed_line, 0, __LINE__); \
  } while (false)

/// The program's exit status, once its kernels have been launched.
inline int verdict(bool host_is_right = true) {
  int line = 0;
  int count = 0;
  const cudaError_t launched = cudaGetLastError();
  cudaMemcpyFromSymbol(&line, failed_line, sizeof line);
  const cudaError_t ran = cudaMemcpyFromSymbol(&count, checks_made, sizeof count);
  std::printf("%d checks, first failure on line %d, host %s (%s)\n", count, line,
              host_is_right ? "right" : "wrong", cudaGetErrorName(launched ? launched : ran));
  return !launched && !ran && count > 0 && line == 0 && host_is_right ? 0 : 1;
}
