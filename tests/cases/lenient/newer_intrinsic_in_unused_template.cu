// A header shared between GPUs has a template that calls an sm_100 intrinsic with arguments that
// are not dependent. Built for sm_90 the name is undeclared, but nothing instantiates the template,
// and nvcc accepts it.
#include <cstdio>

template <int rounds>
__device__ float2 doubled(float2 v) {
  for (int i = 0; i < rounds; ++i) v = __fadd2_rn(v, v);
  return v;
}

__global__ void plain(int* out) { *out = 5; }

int main() {
  int *d, got = 0;
  cudaMalloc(&d, sizeof got);
  plain<<<1, 1>>>(d);
  cudaMemcpy(&got, d, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 5) printf("got %d, wanted 5\n", got);
  return got != 5;
}
