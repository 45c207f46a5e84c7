// __restrict__ on a typedef that is no pointer is ignored, so the two arguments may be one.
// flags: -Werror all-warnings
// no-ptx: ld\.global\.nc
#include <cstdio>

typedef int Count;

__global__ void addTwice(const Count __restrict__* step, Count __restrict__* total) {
  *total += *step;
  *total += *step;
}

int main() {
  int* count = nullptr;
  if (cudaMallocManaged(&count, sizeof *count) != cudaSuccess) return 1;
  *count = 1;
  addTwice<<<1, 1>>>(count, count);
  cudaDeviceSynchronize();
  if (*count == 4) return 0;
  std::printf("got %d, wanted 4\n", *count);
  return 1;
}
