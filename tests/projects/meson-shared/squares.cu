__device__ int squareTotal;

__global__ void addSquares() { atomicAdd(&squareTotal, threadIdx.x * threadIdx.x); }

int sumOfSquares(int count) {
  addSquares<<<1, count>>>();
  int total = -1;
  cudaMemcpyFromSymbol(&total, squareTotal, sizeof total);
  return total;
}
