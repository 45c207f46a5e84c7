// Straight-line wrappers are inlined early, but not one that must stay a call, or has its address
// taken, or calls itself.
// ptx: \.func.*kept
// no-ptx: \.func.*layer
#include <cstdio>

template <int Depth>
__device__ int layer(int value) {
  if constexpr (Depth == 0)
    return value;
  else
    return layer<Depth - 1>(value) + layer<Depth - 1>(Depth);
}

__device__ __noinline__ int kept(int value) { return value + 1; }
__device__ int twice(int value) { return 2 * value; }
__device__ int (*pointer)(int) = twice;
__device__ int sumTo(int value) { return value ? value + sumTo(value - 1) : 0; }

__global__ void use(int* out) {
  out[0] = layer<3>(out[0]) + kept(out[0] - 3) + pointer(10) + twice(100) + sumTo(out[0]);
}

int main() {
  int* out;
  cudaMallocManaged(&out, sizeof *out);
  *out = 4;
  use<<<1, 1>>>(out);
  cudaDeviceSynchronize();
  std::printf("%d\n", *out);
  return *out != 15 + 2 + 20 + 200 + 10;
}
