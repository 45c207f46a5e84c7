// half, bfloat16 and fp8, and tensor cores through WMMA for each type of element.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>

#include "parts/expect.h"

namespace wmma = nvcuda::wmma;

__device__ __half2 sum;

__host__ __device__ void convert(float two) {
  EXPECT(static_cast<float>(__half(two) * __half(3) + __half(0.5f)) == 6.5f);
  EXPECT(static_cast<float>(__nv_bfloat16(two + 0.001f)) == 2);
  EXPECT(static_cast<float>(__nv_fp8_e4m3(500 * two)) == 448);
  EXPECT(static_cast<float>(__nv_fp8_e5m2(two + 0.1f)) == 2);
}

__global__ void calculate(float two) {
  convert(two);
  atomicAdd(&sum, __hfma2(__float2half2_rn(two), __floats2half2_rn(1, 2), __float2half2_rn(1)));
  EXPECT(__high2float(__ldcg(&sum)) == 5);
  EXPECT(__bfloat162float(__shfl_sync(1, hsqrt(__float2bfloat16(two * two)), 0)) == 2);
}

template <class Element, class Stored, class Sum, int size, int depth>
__global__ void multiply() {
  __shared__ __align__(32) Stored input[size * depth];
  __shared__ __align__(32) Sum output[size * size];
  for (int index = threadIdx.x; index < size * depth; index += 32) input[index] = Stored(2.0f);
  __syncwarp();
  wmma::fragment<wmma::matrix_a, size, size, depth, Element, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, size, size, depth, Element, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, size, size, depth, Sum> product;
  wmma::fill_fragment(product, Sum(1.0f));
  wmma::load_matrix_sync(left, input, depth);
  wmma::load_matrix_sync(right, input, depth);
  wmma::mma_sync(product, left, right, product);
  wmma::store_matrix_sync(output, product, size, wmma::mem_row_major);
  __syncwarp();
  EXPECT(static_cast<float>(output[threadIdx.x]) == 4 * depth + 1);
}

int main() {
  convert(2);
  calculate<<<1, 1>>>(2);
  multiply<__half, __half, float, 16, 16><<<1, 32>>>();
  multiply<__half, __half, __half, 16, 16><<<1, 32>>>();
  multiply<__nv_bfloat16, __nv_bfloat16, float, 16, 16><<<1, 32>>>();
  multiply<wmma::precision::tf32, float, float, 16, 8><<<1, 32>>>();
  multiply<signed char, signed char, int, 16, 16><<<1, 32>>>();
  multiply<double, double, double, 8, 4><<<1, 32>>>();
  return verdict();
}
