// The execution configuration is evaluated before the kernel's arguments, also in a launch from
// device code.
// flags: -rdc=true
// libs: -lcudadevrt
// ptx: (?s)min\.s32\s+(%r\d+).*GetParameterBufferV2.*st\.b32\s+\[%rd\d+\], \1;
#include <cstdio>

__device__ int result;

__global__ void count(int threads) {
  if (threadIdx.x == 0) result = 1000 * blockDim.x + threads;
}

__global__ void parent(int wanted) {
  int threads = 0;
  count<<<1, (threads = min(wanted, 64))>>>(threads);
}

int main() {
  parent<<<1, 1>>>(100);
  int got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  const cudaError_t status = cudaGetLastError();
  std::printf("got %d, wanted 64064 (%s)\n", got, cudaGetErrorName(status));
  return status == cudaSuccess && got == 64064 ? 0 : 1;
}
