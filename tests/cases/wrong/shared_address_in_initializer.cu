// A local array of pointers to shared buffers, the usual double buffering. The addresses are no
// constants that PTX could hold in a table.
#include <cstdio>

__device__ int result;

__global__ void smooth(int rounds) {
  __shared__ int front[32], back[32];
  int* buffers[2] = {front, back};
  front[threadIdx.x] = threadIdx.x;
  __syncthreads();
  for (int round = 0; round < rounds; ++round) {
    buffers[(round + 1) & 1][threadIdx.x] = buffers[round & 1][(threadIdx.x + 1) % 32];
    __syncthreads();
  }
  if (threadIdx.x == 0) result = buffers[rounds & 1][0];
}

int main() {
  smooth<<<1, 32>>>(5);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 5) return 0;
  std::printf("got %d (%s), wanted 5\n", got, cudaGetErrorName(status));
  return 1;
}
