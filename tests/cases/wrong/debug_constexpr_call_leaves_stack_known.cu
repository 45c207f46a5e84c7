// Under -G, a cooperative-groups reduction over a tile of 64 threads must run. nvcc works out the
// header's recursive constexpr log2; if it is called, ptxas cannot size the stack.
// flags: -G
// no-ptx: call[^;]*log2
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cstdio>

namespace cg = cooperative_groups;

__device__ int result;

__global__ void add_ranks() {
  auto tile = cg::tiled_partition<64>(cg::this_thread_block());
  const int sum = cg::reduce(tile, static_cast<int>(tile.thread_rank()), cg::plus<int>());
  if (tile.thread_rank() == 0) atomicAdd(&result, sum);
}

int main() {
  add_ranks<<<1, 128>>>();
  int got = 0;
  const cudaError_t status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  std::printf("got %d, wanted 4032 (%s)\n", got, cudaGetErrorName(status));
  return status == cudaSuccess && got == 4032 ? 0 : 1;
}
