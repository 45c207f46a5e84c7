// Dynamic shared memory starts at a multiple of 16 bytes, whatever type it is declared with.
// Unmodified clang 22 asks only for that type's alignment.
// ptx: \.extern \.shared \.align 16
#include "../language/parts/expect.h"

__global__ void useAsVectors(int zero) {
  __shared__ volatile char odd[3];
  extern __shared__ char bytes[];
  odd[zero] = 1;
  reinterpret_cast<float4*>(bytes)[zero] = make_float4(1, 2, 3, 4);
  __syncthreads();
  EXPECT(odd[0] == 1 && reinterpret_cast<float*>(bytes)[3] == 4);
}

int main() {
  useAsVectors<<<1, 1, 16>>>(0);
  return verdict();
}
