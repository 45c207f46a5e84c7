// In a kernel nvcc lets a variable of an inner block take a template parameter's name.
#include <cstdio>

__device__ int result;

template <int N>
__global__ void total(int rows) {
  int sum = N;
  for (int row = 0; row < rows; ++row) {
    const int N = row + 1;
    sum += N;
  }
  result = sum;
}

int main() {
  total<100><<<1, 1>>>(3);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 106) return 0;
  std::printf("got %d (%s), wanted 106\n", got, cudaGetErrorName(status));
  return 1;
}
