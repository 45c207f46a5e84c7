// A class template befriends a kernel template that is declared later, without __global__.
#include <cstdio>

template <class Value>
class Secret {
  template <int scale, class Source>
  friend void reveal(Source, int*);
  Value value_ = 7;
};

template <int scale, class Source>
__global__ void reveal(Source source, int* out) {
  *out += scale * source.value_;
}

int main() {
  int* out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 1;
  *out = 0;
  reveal<3><<<1, 1>>>(Secret<short>(), out);
  reveal<10><<<1, 1>>>(Secret<char>(), out);
  cudaDeviceSynchronize();
  if (*out == 91) return 0;
  std::printf("got %d, wanted 91\n", *out);
  return 1;
}
