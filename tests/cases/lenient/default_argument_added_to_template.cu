// The definition of a device function template adds a default argument that its declaration lacks.
#include <cstdio>

__device__ int result;

template <class T>
__device__ T stepped(T value, int step);
template <class T>
__device__ T stepped(T value, int step = 2) {
  return value + step;
}

__global__ void run() { result = stepped(8); }

int main() {
  run<<<1, 1>>>();
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 10) return 0;
  std::printf("got %d (%s), wanted 10\n", got, cudaGetErrorName(status));
  return 1;
}
