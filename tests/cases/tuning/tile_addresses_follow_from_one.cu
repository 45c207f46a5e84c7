// Rows that stmatrix writes a constant apart, and a field that inline PTX names, keep their places.
// ptx: add\.s32 %r\d+, %r\d+, -256;
#include <cstdio>

struct Tiles {
  alignas(16) unsigned rows[3][8][4];
  unsigned mark;
};

__device__ unsigned addressOf(const void* shared) { return __cvta_generic_to_shared(shared); }

__global__ void storeRows(unsigned* out) {
  __shared__ Tiles tiles;
#pragma unroll
  for (int tile = 2; tile >= 0; tile--)
    asm volatile("stmatrix.sync.aligned.m8n8.x1.shared.b16 [%0], {%1};" ::"r"(
                     addressOf(tiles.rows[tile][threadIdx.x % 8])),
                 "r"(32 * tile + threadIdx.x)
                 : "memory");
  asm volatile("st.shared.u32 [%0], 96;" ::"r"(addressOf(&tiles.mark)) : "memory");
  __syncthreads();
  for (int tile = 0; tile < 3; tile++)
    out[32 * tile + threadIdx.x] = tiles.rows[tile][threadIdx.x / 4][threadIdx.x % 4];
  out[96] = tiles.mark;
}

int main() {
  unsigned* out;
  cudaMallocManaged(&out, 97 * sizeof(unsigned));
  storeRows<<<1, 32>>>(out);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (unsigned i = 0; i < 97; i++) wrong += out[i] != i;
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
