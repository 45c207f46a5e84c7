// The initializer of a static data member of a class template may launch a kernel.
#include <cstdio>

__device__ int result;

template <int Value>
__global__ void publish() {
  result = Value;
}

template <int Value>
struct Setup {
  static inline cudaError_t status = (publish<Value><<<1, 1>>>(), cudaGetLastError());
};

int main() {
  int got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  std::printf("got %d, wanted 6 (%s)\n", got, cudaGetErrorName(Setup<6>::status));
  return Setup<6>::status == cudaSuccess && got == 6 ? 0 : 1;
}
