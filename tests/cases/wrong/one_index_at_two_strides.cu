// Elements that one index reaches at two strides are different elements.
// ptx: entry views[^}]*ld\.global[^}]*ld\.global
#include "parts/results.h"

__device__ int table[256];

__global__ void fill() { table[threadIdx.x] = threadIdx.x; }

extern "C" __global__ void strides(const int* values, int* out) {
  const long long i = threadIdx.x;
  out[i] = 1000 * values[16 * i + 2] + values[4 * i + 2];
}

extern "C" __global__ void views(const int* values, int* out, unsigned at) {
  const unsigned i = at + threadIdx.x;
  out[i] = 1000 * reinterpret_cast<const int2*>(values)[i].x + values[i];
}

__global__ void report(const int* out) { results[0] = out[1], results[1] = out[5]; }

int main() {
  int *values = nullptr, *out = nullptr;
  cudaGetSymbolAddress((void**)&values, table);
  cudaMalloc(&out, 8 * sizeof *out);
  fill<<<1, 256>>>();
  strides<<<1, 2>>>(values, out);
  views<<<1, 2>>>(values, out, 4);
  report<<<1, 1>>>(out);
  return expect({18'006, 10'005});
}
