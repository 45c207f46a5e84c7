// A kernel sees what the host wrote to an explicitly instantiated variable template.
// Unmodified clang 22 hides the variable from the host and folds its initial value.
// ptx: ld\.const
// ptx: ld\.global\.[sub]16
#include "../language/parts/expect.h"

template <class T>
__device__ T level;
template __device__ short level<short>;

template <class T>
__constant__ T gain = 1;
template __constant__ int gain<int>;

__global__ void inspect() { EXPECT(level<short> == 5 && gain<int> == 6); }

int main() {
  const short five = 5;
  const int six = 6;
  cudaMemcpyToSymbol(level<short>, &five, sizeof five);
  cudaMemcpyToSymbol(gain<int>, &six, sizeof six);
  inspect<<<1, 1>>>();
  return verdict();
}
