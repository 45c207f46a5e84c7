// Without -rdc, an extern device variable that the file doesn't define is one of its own.
// warning: extern
#include "check.h"

extern __constant__ int weights[2];
extern __device__ int counter;

__global__ void run() { CHECK(weights[1] == 4 && counter == 0); }

int main() {
  const int values[2] = {3, 4};
  const bool copied = cudaMemcpyToSymbol(weights, values, sizeof values) == cudaSuccess;
  run<<<1, 1>>>();
  return verdict(copied);
}
