#include <cub/cub.cuh>

__global__ void sumTiles(const int* values, int* sums) {
  using Reduce = cub::BlockReduce<int, 256>;
  __shared__ Reduce::TempStorage storage;
  const int sum = Reduce(storage).Sum(values[blockIdx.x * 256 + threadIdx.x] * 1000);
  if (threadIdx.x == 0) sums[blockIdx.x] = sum;
}

void scanTiles(const int* values, int* sums, int tiles, void* scratch, size_t scratchSize) {
  sumTiles<<<tiles, 256>>>(values, sums);
  cub::DeviceScan::InclusiveSum(scratch, scratchSize, sums, sums, tiles);
}
