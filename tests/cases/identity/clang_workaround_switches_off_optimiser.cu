// Source keeps a workaround for an old clang's CUDA. Under nvcc the kernel is optimised and has no
// stack.
// no-ptx: __local_depot
#include <cstdio>

#if defined(__clang__) && defined(__CUDA__)
#define OLD_CLANG_CARE __attribute__((optnone))
#else
#define OLD_CLANG_CARE
#endif

OLD_CLANG_CARE __global__ void blend(float* out, float a, float b) {
  float w[4] = {a, b, a + b, a - b}, sum = 0;
  for (int i = 0; i < 4; i++) sum += w[i];
  *out = sum;
}

int main() {
  cudaFuncAttributes facts{};
  if (cudaFuncGetAttributes(&facts, blend) != cudaSuccess) return 2;
  if (facts.localSizeBytes) std::printf("got %zu bytes of stack, wanted 0\n", facts.localSizeBytes);
  return facts.localSizeBytes != 0;
}
