// __managed__ on arrays, classes, templates and statics, in initial values, and before main.
// flags: -O2
#include "parts/expect.h"

struct Pair {
  int first;
  double second;
};

__managed__ int counts[4] = {1, 2, 3, 4};
static __managed__ Pair pair = {5, 0.5};
template <class T>
__device__ __managed__ T perType = 7;
namespace {
__managed__ int* pointer;
}
__managed__ int early = 40;

__global__ void addOne(int* value) { ++*value; }

__global__ void update() {
  counts[3] += *pointer;
  pair.second += perType<float>;
}

static struct Starter {
  Starter() { addOne<<<1, 1>>>(&early); }
} starter;

int main(int count, char**) {
  cudaDeviceSynchronize();
  EXPECT(early == 41);
  int* const places[] = {&counts[0], &counts[1], &pair.first};
  pointer = places[count + 1];
  int& chosen = count > 1 ? counts[0] : counts[1];
  chosen = 20;
  perType<float> += 1;
  update<<<1, 1>>>();
  cudaDeviceSynchronize();
  EXPECT(counts[1] == 20 && counts[3] == 9 && pair.second == 8.5 && sizeof counts == 16);

  const int copied = 30;
  EXPECT(cudaMemcpyToSymbol(counts, &copied, sizeof copied) == cudaSuccess && counts[0] == 30);
  return verdict();
}
