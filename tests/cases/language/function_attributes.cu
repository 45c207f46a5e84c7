// The attributes of kernels and device functions, also with template arguments.
// ptx: \.maxntid 128
// ptx: \.minnctapersm 2
// ptx: \.maxclusterrank 4
// ptx: \.maxnreg 40
// ptx: \.reqnctapercluster 2, 3, 1
// ptx: \.func[^{;]*keptApart
#include "parts/expect.h"

__device__ __noinline__ int keptApart(int value) { return value + 1; }
__device__ __forceinline__ int merged(int value) { return value + 2; }
__device__ __inline_hint__ int hinted(int value) { return value + 3; }

template <int threads>
__global__ void __launch_bounds__(threads, 2, 4) bounded(const int* __restrict__ nothing, int one) {
  EXPECT(!nothing && keptApart(merged(hinted(one))) == 7);
}

template <int registers>
__global__ __maxnreg__(registers + 8) void capped() {}

constexpr int rows = 3;
template <int columns>
__global__ void __cluster_dims__(columns, rows) clustered();

template <int columns>
__global__ void __cluster_dims__(columns, rows) clustered() {
  EXPECT(__clusterDim().x == 2 && __clusterDim().y == 3 && __clusterSizeInBlocks() == 6);
}

int main() {
  bounded<128><<<1, 256>>>(nullptr, 1);
  EXPECT(cudaGetLastError() != cudaSuccess);
  bounded<128><<<1, 128>>>(nullptr, 1);
  capped<32><<<1, 1>>>();
  clustered<2><<<dim3(2, 3), 1>>>();
  return verdict();
}
