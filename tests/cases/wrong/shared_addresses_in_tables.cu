// Addresses of shared variables in a struct's initializer, and in a switch that LLVM would make a
// table of.
#include "parts/results.h"

struct Halves {
  int* data[2];
  int size;
};

__global__ void run(int at) {
  __shared__ int a[4], b[4], c[4], d[4];
  a[1] = 1, b[1] = 2, c[1] = 3, d[1] = 4;
  __syncthreads();
  const Halves halves[] = {{{a, b + 1}, 4}, {{c, d + 1}, 4}};
  results[0] = *halves[at].data[at];
  int* chosen = nullptr;
  switch (at + 1) {
    case 0:
      chosen = a;
      break;
    case 1:
      chosen = b;
      break;
    case 2:
      chosen = c;
      break;
    case 3:
      chosen = d;
      break;
    default:
      chosen = a + 1;
  }
  results[1] = chosen[1];
}

int main() {
  run<<<1, 1>>>(1);
  return expect({4, 3});
}
