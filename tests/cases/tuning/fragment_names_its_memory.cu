// Tensor-core loads and stores say which memory they use, where the compiler can tell.
// ptx: wmma\.load\.a\S*\.shared
// ptx: wmma\.store\.d\S*\.global
// ptx: wmma\.load\.b\.sync\.aligned\.row\.m16n16k16\.f16
// build-only: the PTX says all
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void multiply(const half* in, float* out, bool fromTile) {
  __shared__ __align__(32) half tile[256];
  tile[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, row_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0);
  load_matrix_sync(a, tile, 16);
  load_matrix_sync(b, fromTile ? tile : in, 16);
  mma_sync(sum, a, b, sum);
  store_matrix_sync(out, sum, 16, mem_row_major);
}

int main() {}
