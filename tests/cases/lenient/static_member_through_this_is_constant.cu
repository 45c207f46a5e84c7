// A static constexpr member that is named through `this` is a constant, also in `if constexpr`.
#include <cstdio>

template <int Width>
struct Row {
  static constexpr bool wide = Width > 4;
  __host__ __device__ int lanes() const {
    if constexpr (this->wide)
      return 8;
    else
      return 4;
  }
};

__global__ void ask(int* out) { *out = Row<6>().lanes() * 10 + Row<2>().lanes(); }

int main() {
  int *p, got = 0;
  cudaMalloc(&p, sizeof got);
  ask<<<1, 1>>>(p);
  cudaMemcpy(&got, p, sizeof got, cudaMemcpyDeviceToHost);
  if (got != 84) std::printf("got %d, wanted 84\n", got);
  return got != 84;
}
