// Tiles, coalesced groups, collectives, asynchronous copies and a barrier across the grid.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "parts/expect.h"

namespace cg = cooperative_groups;

__device__ int values[128];

__global__ void cooperate() {
  const cg::grid_group grid = cg::this_grid();
  const cg::thread_block block = cg::this_thread_block();
  values[grid.thread_rank()] = grid.thread_rank();
  grid.sync();

  __shared__ int copied[64];
  const int other = 64 * (1 - blockIdx.x);
  cg::memcpy_async(block, copied, values + other, sizeof copied);
  cg::wait(block);
  EXPECT(copied[threadIdx.x] == other + threadIdx.x);

  const auto tile = cg::tiled_partition<16>(block);
  EXPECT(cg::reduce(tile, int(tile.thread_rank()), cg::plus<int>()) == 120);
  EXPECT(cg::inclusive_scan(tile, 1.0f) == tile.thread_rank() + 1);
  EXPECT(cg::reduce(cg::tiled_partition<64>(block), 1, cg::plus<int>()) == 64);
  EXPECT(cg::labeled_partition(tile, threadIdx.x % 4).size() == 4);
  if (threadIdx.x % 2) EXPECT(cg::coalesced_threads().size() <= 16);
}

int main() {
  cudaLaunchCooperativeKernel(reinterpret_cast<void*>(cooperate), 2, 64, nullptr);
  return verdict();
}
