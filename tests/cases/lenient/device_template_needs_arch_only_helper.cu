// A device template calls a helper that is declared only when __CUDA_ARCH__ is defined. The host
// pass has no use for the body of device code, and must not refuse it.
#include <cstdio>

#if defined(__CUDA_ARCH__)
template <class T>
__device__ T from_next_lane(T v) {
  return __shfl_down_sync(~0u, v, 1);
}
#endif

template <class T>
__device__ T pair_sum(T v) {
  return v + from_next_lane(v);
}

template <class T>
__global__ void run(T* out) {
  T sum = pair_sum(T(threadIdx.x + 1));
  if (threadIdx.x == 0) *out = sum;
}

int main() {
  int *p, got = 0;
  cudaMalloc(&p, sizeof got);
  run<<<1, 32>>>(p);
  cudaMemcpy(&got, p, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 3) std::printf("got %d, wanted 3\n", got);
  return got != 3;
}
