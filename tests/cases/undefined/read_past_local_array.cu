// A loop reads one element past a local array before it tests the bound, so the value never counts.
// nvcc gives the intended answer; the kernel must not vanish.
// ptx: st\.global
#include <cstdio>

__device__ int result;

__global__ void countRises(int start) {
  int heights[4] = {start, start + 2, start + 5, start + 9};
  int rises = 0;
  for (int i = 0; i < 4; ++i)
    if (heights[i] < heights[i + 1] && i < 3) ++rises;
  result = rises;
}

int main() {
  countRises<<<1, 1>>>(1);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 3) return 0;
  std::printf("got %d (%s), wanted 3\n", got, cudaGetErrorName(status));
  return 1;
}
