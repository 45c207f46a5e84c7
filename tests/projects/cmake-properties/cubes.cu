__device__ int cube(int x);
__device__ int cubeTotal;

__global__ void addCubes() { atomicAdd(&cubeTotal, cube(threadIdx.x)); }

int sumOfCubes(int count) {
  addCubes<<<1, count>>>();
  int total = -1;
  cudaMemcpyFromSymbol(&total, cubeTotal, sizeof total);
  return total;
}
