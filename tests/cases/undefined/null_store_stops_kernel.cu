// A store through a null pointer is an old way to stop a kernel. nvcc makes a trap of it; the check
// must not be dropped.
// ptx: trap;|st\S*\s+\[(?!result)
#include <cstdio>

__device__ int result;

#define REQUIRE(condition)          \
  do {                              \
    if (!(condition)) *(int*)0 = 0; \
  } while (0)

__global__ void store(int index) {
  REQUIRE(index < 8);
  result = index;
}

int main() {
  store<<<1, 1>>>(12);
  const cudaError_t launched = cudaGetLastError();
  const cudaError_t finished = cudaDeviceSynchronize();
  if (launched == cudaSuccess && finished != cudaSuccess) return 0;
  std::printf("got %s and %s, wanted a launch that fails on the GPU\n", cudaGetErrorName(launched),
              cudaGetErrorName(finished));
  return 1;
}
