// std::min and std::max are the library's own templates, and serve device code too.
// Unmodified clang 22 adds overloads to them, which take the calls from a specialisation.
// flags: --expt-relaxed-constexpr
#include <algorithm>
#include <cstdio>

struct Reading {
  int error;
};

template <>
constexpr const Reading& std::min(const Reading& first, const Reading& second) {
  return second.error * second.error < first.error * first.error ? second : first;
}

__device__ int result;

__global__ void choose(Reading first, Reading second, int least) {
  result = std::max(std::min(first, second).error, least);
}

int main() {
  choose<<<1, 1>>>({-9}, {4}, -20);
  int got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  const cudaError_t status = cudaGetLastError();
  std::printf("got %d, wanted 4 (%s)\n", got, cudaGetErrorString(status));
  return status == cudaSuccess && got == 4 ? 0 : 1;
}
