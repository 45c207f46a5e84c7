#pragma once

#include <cstdio>
#include <cstdlib>

#include "types.cuh"

const Record someRecord = {3, 1.5, -7, 300, {0, 0, 0, 2.25f}, Mode::on};
const Odd someOdd = {{1, 2, 9}};
// digest(-4, someRecord, someOdd, 1000), worked out apart from any compiler under test.
constexpr double someDigest = -4 + 6 + 4.5 - 35 + 2100 + 24.75 + 2600 + 153 + 19000;

inline int failures = 0;

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("FAILED with %s\n", cudaGetErrorName(status));
  std::exit(1);
}

inline void expect(const char* what, double seen, double wanted) {
  std::printf("%s %s: %g, wanted %g\n", seen == wanted ? "ok" : "FAILED", what, seen, wanted);
  failures += seen != wanted;
}

inline double* newResult() {
  double* result;
  check(cudaMalloc(&result, sizeof *result));
  check(cudaMemset(result, 0, sizeof *result));
  return result;
}

// Clears the result for the next kernel.
inline double take(double* result) {
  double value;
  check(cudaGetLastError());
  check(cudaMemcpy(&value, result, sizeof value, cudaMemcpyDeviceToHost));
  check(cudaMemset(result, 0, sizeof value));
  return value;
}
