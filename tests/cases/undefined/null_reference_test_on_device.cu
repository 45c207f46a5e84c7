// An optional output is passed as a reference made from a null pointer, and tested by its address.
// nvcc keeps the test.
// ptx: setp\.\w+\.[bsu]64
#include <cstdio>

__device__ int result;

__device__ __noinline__ int halve(int value, int& remainder) {
  if (&remainder) remainder = value % 2;
  return value / 2;
}

__global__ void run(int value, int* remainder) { result = halve(value, *remainder); }

int main() {
  run<<<1, 1>>>(19, nullptr);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 9) return 0;
  std::printf("got %d (%s), wanted 9\n", got, cudaGetErrorName(status));
  return 1;
}
