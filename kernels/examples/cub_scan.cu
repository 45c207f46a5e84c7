// A prefix sum over one block, with CUB.
#include <cub/block/block_scan.cuh>

#include "check.h"

constexpr int threads = 256;

__global__ void sumOddNumbers(int* sums) {
  using Scan = cub::BlockScan<int, threads>;
  __shared__ Scan::TempStorage storage;
  Scan(storage).InclusiveSum(2 * int(threadIdx.x) + 1, sums[threadIdx.x]);
}

int main() {
  requireGpu();
  int* sums = allocateManaged<int>(threads);
  sumOddNumbers<<<1, threads>>>(sums);
  finishKernels();
  int squares = 0;
  for (int index = 0; index < threads; ++index) squares += sums[index] == (index + 1) * (index + 1);
  return report("sums that are squares", squares, threads);
}
