// A grid-stride loop that runs once jumps past the arithmetic of the overlap test.
// ptx: abs\.s32
// no-ptx: (?s)\A((?!\bbra\b).)*\bbra\b((?!\bbra\b).)*abs\.s32
#include <cstdio>

__global__ void add(const int* from, int* to, size_t n) {
  for (size_t i = blockIdx.x * size_t(blockDim.x) + threadIdx.x; i < n;
       i += size_t(gridDim.x) * blockDim.x)
    to[i] += from[i];
}

int main() {
  const int size = 1000;
  int* numbers;
  if (cudaMallocManaged(&numbers, 2 * size * sizeof(int)) != cudaSuccess) return 1;
  int wrong = 0;
  for (int blocks = 1; blocks <= 33; blocks++) {
    for (int i = 0; i < 2 * size; i++) numbers[i] = i;
    add<<<blocks, 32>>>(numbers, numbers + size, size);
    cudaDeviceSynchronize();
    for (int i = 0; i < size; i++) wrong += numbers[size + i] != size + 2 * i;
  }
  std::printf("%d wrong\n", wrong);
  return wrong != 0;
}
