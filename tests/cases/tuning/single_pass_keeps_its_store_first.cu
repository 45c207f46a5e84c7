// A grid-stride loop that runs once has no test for overlap, so a load stays behind its store.
#include <cstdio>

__global__ void mark(int* marks, const int* from, int* to, int n) {
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    marks[i] = n;
    sum += from[i];
  }
  to[threadIdx.x] = sum;
}

int main() {
  int* numbers;
  if (cudaMallocManaged(&numbers, 10 * sizeof(int)) != cudaSuccess) return 1;
  int wrong = 0;
  for (int n = 1; n < 10; n++) {
    for (int i = 0; i < 10; i++) numbers[i] = -1;
    mark<<<1, 1>>>(numbers, numbers, numbers + 9, n);
    cudaDeviceSynchronize();
    wrong += numbers[9] != n * n;
  }
  std::printf("%d wrong\n", wrong);
  return wrong != 0;
}
