// Clocks, sleep, the heap, the stack, printf, assert, traps and the hints for the optimiser.
// ptx: pmevent
// ptx: brkpt
// ptx: \.pragma "nounroll"
#include <cassert>

#include "parts/expect.h"

struct alignas(256) Aligned {
  int value = 3;
};

__global__ void useServices(int eight) {
  static_assert(sizeof(clock()) == sizeof(clock_t), "");
  const long long start = clock64();
  __nanosleep(1000);
  EXPECT(clock64() > start);
  __prof_trigger(1);

  int* heap = static_cast<int*>(malloc(eight));
  int* stack = static_cast<int*>(alloca(eight));
  memset(heap, 1, eight);
  memcpy(stack, heap, eight);
  EXPECT(stack[1] == 0x01010101);
  free(heap);
  Aligned* volatile object = new Aligned;
  void* block = __nv_aligned_device_malloc(eight, 512);
  EXPECT(reinterpret_cast<size_t>(object) % 256 == 0 && reinterpret_cast<size_t>(block) % 512 == 0);
  delete object;
  free(block);

  __builtin_assume(eight > 0);
  EXPECT(__builtin_expect(eight, 8) == 8 && *static_cast<int*>(__builtin_assume_aligned(stack, 4)));
  if (eight == 1) __builtin_unreachable();
  if (eight == 2) __brkpt();
  if (eight == 3) __trap();
#pragma unroll 1
  for (int line = 0; line < eight / 4; ++line) EXPECT(printf("%d %s %g\n", line, "of", 2.0f) == 3);
}

__global__ void fail(int zero) { assert(zero); }

int main() {
  useServices<<<1, 1>>>(8);
  if (verdict()) return 1;
  fail<<<1, 1>>>(0);
  return cudaDeviceSynchronize() == cudaErrorAssert ? 0 : 1;
}
