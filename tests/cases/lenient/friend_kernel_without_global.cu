// A class template befriends a kernel template, and does not repeat __global__.
#include <cstdio>

namespace kernels {
template <int scale, class Source>
__global__ void read(Source source, int* out) {
  *out = scale * source.value_;
}
}  // namespace kernels

template <class Value>
class Secret {
  template <int scale, class Source>
  friend void kernels::read(Source, int*);
  Value value_ = 7;
};

int main() {
  int* out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 1;
  kernels::read<3><<<1, 1>>>(Secret<short>(), out);
  cudaDeviceSynchronize();
  if (*out == 21) return 0;
  std::printf("got %d, wanted 21\n", *out);
  return 1;
}
