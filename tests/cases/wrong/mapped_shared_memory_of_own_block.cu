// map_shared_rank with the block's own rank points to the block's own variable, so a thread must
// read under the variable's name what it stored through that pointer.
// ptx: (?s)mapa.*ld\.shared
#include <cooperative_groups.h>

#include <cstdio>

__device__ int results[2];

__global__ void __cluster_dims__(2) deliver(int owner, int value) {
  __shared__ int mailbox;
  auto cluster = cooperative_groups::this_cluster();
  if (cluster.block_rank() == owner) {
    mailbox = -1;
    *cluster.map_shared_rank(&mailbox, owner) = value;
    results[owner] = mailbox;
  }
}

int main() {
  deliver<<<2, 1>>>(1, 42);
  int got[2] = {};
  const cudaError_t status = cudaMemcpyFromSymbol(got, results, sizeof got);
  std::printf("got %d, wanted 42 (%s)\n", got[1], cudaGetErrorName(status));
  return status == cudaSuccess && got[1] == 42 ? 0 : 1;
}
