// Loads move in front of an exact root, unless a store lies between.
// ptx: (?s)entry early.*(ld\.global.*){3}sqrt\.rn.*entry late
// ptx: (?s)entry late.*sqrt\.rn.*st\.global.*ld\.global
#include <cstdio>

extern "C" __global__ void early(float* a, const float* b, const float* c) {
  const float root = sqrtf(*a);
  *a = root + b[threadIdx.x] + c[threadIdx.x];
}

extern "C" __global__ void late(float* a, const float* b) {
  a[1] = sqrtf(*a);
  *a = b[threadIdx.x];
}

int main() {
  float* numbers;
  if (cudaMallocManaged(&numbers, 3 * sizeof(float)) != cudaSuccess) return 1;
  numbers[0] = 9, numbers[1] = 2, numbers[2] = 11;
  early<<<1, 1>>>(numbers, numbers + 1, numbers + 2);
  late<<<1, 1>>>(numbers, numbers + 1);
  cudaDeviceSynchronize();
  std::printf("got %g, wanted 4\n", *numbers);
  return *numbers != 4;
}
