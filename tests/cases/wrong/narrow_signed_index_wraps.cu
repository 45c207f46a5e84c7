// A signed index of 8 or 16 bits wraps round, into a table that is addressed from its middle.
// no-ptx: \+12\]
#include "parts/results.h"

__device__ int table[1 << 17];

__global__ void run(int* middle, signed char small, unsigned short medium) {
  middle[-127] = 1, middle[-32767] = 2;
  __threadfence();
  results[0] = middle[(signed char)(small + 3)];
  results[1] = middle[(short)(medium + 3)];
}

int main() {
  int* start = nullptr;
  cudaGetSymbolAddress((void**)&start, table);
  run<<<1, 1>>>(start + (1 << 16), 126, 32766);
  return expect({1, 2});
}
