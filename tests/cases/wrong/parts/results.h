// Kernels write to `results`, and main says what each entry must be.
#pragma once

#include <cstdio>
#include <initializer_list>

__device__ long long results[32];

// The program's exit code.
static int expect(std::initializer_list<long long> wanted) {
  long long got[32] = {};
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(got, results, sizeof got);
  int failures = status != cudaSuccess, index = 0;
  for (const long long value : wanted) {
    if (got[index] != value) {
      std::printf("result %d is %lld, wanted %lld; ", index, got[index], value);
      ++failures;
    }
    ++index;
  }
  if (failures) std::printf("%s\n", cudaGetErrorName(status));
  return failures != 0;
}
