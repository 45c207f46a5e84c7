// __host__ __device__ code reads a const table of the device on the host too.
// Unmodified clang 22 gives the host's copy no value.
// flags: -O2
#include "../language/parts/expect.h"

struct Entry {
  char letter;
  double weight;
};

__device__ constexpr float weights[2] = {1.5f, 2.5f};
static __constant__ const Entry entries[40] = {{'a', 1}, {'b', 2}};
__device__ int seven() { return 7; }
__device__ int (*const functions[])() = {seven, seven};

__host__ __device__ void lookUp(int one) {
  EXPECT(weights[one] == 2.5f && entries[one].letter == 'b' && entries[30 * one].weight == 0);
}

__global__ void lookUpOnDevice(int one) {
  lookUp(one);
  EXPECT(functions[one]() == 7);
}

int main(int count, char**) {
  lookUp(count);
  lookUpOnDevice<<<1, 1>>>(count);
  return verdict();
}
