// nvcc ignores __device__ on a deduction guide.
#include <cstdio>

__device__ int result;

template <class T>
struct Range {
  T first, last;
  template <class U>
  __device__ Range(U a, U b) : first(a), last(b) {}
};
template <class U>
__device__ Range(U, U) -> Range<U>;

__global__ void length(int last) {
  Range range(4, last);
  result = range.last - range.first;
}

int main() {
  length<<<1, 1>>>(15);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 11) return 0;
  std::printf("got %d (%s), wanted 11\n", got, cudaGetErrorName(status));
  return 1;
}
