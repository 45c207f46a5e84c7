// nvcc takes a dependent member type as a template argument of a call with no `typename` before it.
// flags: -std=c++20
#include <cstdio>

struct Pool {
  char* next;
  template <class T, int count>
  __device__ T* take() {
    T* result = reinterpret_cast<T*>(next);
    next += sizeof(T) * count;
    return result;
  }
};
struct Wide {
  using cell = double;
};

template <class Plan>
__global__ void used(int* out) {
  __shared__ __align__(16) char room[256];
  Pool pool{room};
  pool.take<Plan::cell, 3>();
  *out = int(pool.next - room);
}

int main() {
  int *d, got = 0;
  cudaMalloc(&d, sizeof got);
  used<Wide><<<1, 1>>>(d);
  cudaMemcpy(&got, d, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 24) printf("got %d, wanted 24\n", got);
  return got != 24;
}
