// A window in global memory is moved down by one with memcpy of a constant size. nvcc loads all
// bytes before it stores any; a copy from the top would smear the last value.
// ptx: dropOldestPs_param_0\];\s+ld\.b\d+\s+\S+ \[%rd1\+2\]
#include <cstdio>

__device__ int result;

__device__ short window[4] = {1, 2, 3, 4};

__device__ __noinline__ void dropOldest(short* samples) {
  memcpy(samples, samples + 1, 3 * sizeof(short));
}

__global__ void run(int offset) {
  dropOldest(window + offset);
  result = 100 * window[0] + 10 * window[1] + window[2];
}

int main() {
  run<<<1, 1>>>(0);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 234) return 0;
  std::printf("got %d (%s), wanted 234\n", got, cudaGetErrorName(status));
  return 1;
}
