// `#pragma unroll` on the main loop of a tensor-core product unrolls it only in part, as with nvcc.
// ptx: wmma\.mma
// no-ptx: (?s)^(?>.*?wmma\.mma){600}
// build-only: what counts is the size of the code
#include <mma.h>

using namespace nvcuda::wmma;

__global__ void multiply(const half* left, const half* right, float* product) {
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0);
#pragma unroll
  for (int step = 0; step < 64; ++step) {
    fragment<matrix_a, 16, 16, 16, half, row_major> a;
    fragment<matrix_b, 16, 16, 16, half, col_major> b;
    load_matrix_sync(a, left + 256 * step, 16);
    load_matrix_sync(b, right + 256 * step, 16);
#pragma unroll
    for (int repeat = 0; repeat < 16; ++repeat) mma_sync(sum, a, b, sum);
    __syncthreads();
  }
  store_matrix_sync(product, sum, 16, mem_row_major);
}

int main() {}
