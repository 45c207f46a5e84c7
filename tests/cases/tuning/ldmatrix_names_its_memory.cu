// An ldmatrix that is given a generic address of shared memory reads the same rows by its own.
// ptx: ldmatrix\S*\.shared\.b16
#include <cstdio>

__global__ void loadRows(unsigned* out, int firstRow) {
  __shared__ __align__(16) unsigned tile[32][4];
  for (int i = 0; i < 4; i++) tile[threadIdx.x][i] = 4 * threadIdx.x + i;
  __syncthreads();
  unsigned first, second;
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.b16 {%0, %1}, [%2];"
               : "=r"(first), "=r"(second)
               : "l"(tile[firstRow + threadIdx.x % 16])
               : "memory");
  out[threadIdx.x] = first;
  out[32 + threadIdx.x] = second;
}

int main() {
  constexpr int firstRow = 5;
  unsigned* out;
  cudaMallocManaged(&out, 64 * sizeof(unsigned));
  loadRows<<<1, 32>>>(out, firstRow);
  cudaDeviceSynchronize();
  int wrong = 0;
  for (unsigned i = 0; i < 64; i++) wrong += out[i] != 4 * firstRow + i;
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
