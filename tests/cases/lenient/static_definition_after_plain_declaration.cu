// A library declares a function for both sides, and in the device pass alone defines it as `static
// __device__`.
#include <cstdio>

extern "C" __host__ __device__ int rankOfCaller(int base);

#ifdef __CUDA_ARCH__
extern "C" {
static __device__ __noinline__ int rankOfCaller(int base) { return base + int(threadIdx.x); }
}
#else
extern "C" int rankOfCaller(int base) { return -base; }
#endif

__global__ void ask(int* out) { out[threadIdx.x] = rankOfCaller(10); }

int main() {
  int *d, got[2] = {};
  cudaMalloc(&d, sizeof got);
  ask<<<1, 2>>>(d);
  cudaMemcpy(got, d, sizeof got, cudaMemcpyDeviceToHost);
  if (got[0] == 10 && got[1] == 11 && rankOfCaller(3) == -3) return 0;
  printf("got %d %d %d, wanted 10 11 -3\n", got[0], got[1], rankOfCaller(3));
  return 1;
}
