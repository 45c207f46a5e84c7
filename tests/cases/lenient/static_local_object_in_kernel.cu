// A static local in a kernel, of a class with an empty __device__ constructor, keeps its value
// between launches.
#include <cstdio>

struct Tally {
  int hits;
  __device__ Tally() {}
};

__global__ void visit(int* out) {
  static Tally tally;
  *out = ++tally.hits;
}

int main() {
  int *p, got = 0;
  cudaMalloc(&p, sizeof got);
  for (int i = 0; i < 3; i++) visit<<<1, 1>>>(p);
  cudaMemcpy(&got, p, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 3) std::printf("got %d, wanted 3\n", got);
  return got != 3;
}
