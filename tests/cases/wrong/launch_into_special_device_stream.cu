// A kernel that a kernel launches into cudaStreamFireAndForget must run. cudaLaunchDevice refuses
// that stream, so nvcc calls cudaLaunchDeviceV2.
// flags: -rdc=true
// libs: -lcudadevrt
// ptx: __cudaCDP2LaunchDeviceV2
#include <cstdio>

__device__ int result;
__device__ int launch_status;

__global__ void record(int value) { result = value; }

__global__ void hand_off(int value) {
  record<<<1, 1, 0, cudaStreamFireAndForget>>>(value);
  launch_status = cudaGetLastError();
}

int main() {
  hand_off<<<1, 1>>>(42);
  int got = 0, inner = -1;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  cudaMemcpyFromSymbol(&inner, launch_status, sizeof inner);
  const cudaError_t status = cudaGetLastError();
  std::printf("got %d, wanted 42 (host %s, device %s)\n", got, cudaGetErrorName(status),
              cudaGetErrorName(static_cast<cudaError_t>(inner)));
  return status == cudaSuccess && inner == 0 && got == 42 ? 0 : 1;
}
