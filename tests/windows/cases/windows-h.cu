// <windows.h> beside kernels, under UNICODE.
#define UNICODE
#include <windows.h>

#include <cassert>
#include <cuda/std/ctime>

#include "check.h"

__global__ void area(RECT box, LONG* out) {
  assert(box.right > box.left);
  printf("%s %d\n", "width", int(box.right - box.left));
  *out = max(box.right - box.left, 0L) * (box.bottom - box.top);
}

int main() {
  LARGE_INTEGER ticks;
  timespec now;
  LONG counter = 1;
  CHECK(QueryPerformanceCounter(&ticks) && InterlockedIncrement(&counter) == 2);
  CHECK(cuda::std::timespec_get(&now, TIME_UTC) == TIME_UTC && now.tv_sec > 1'000'000'000);
  LONG* out = toDevice(counter);
  area<<<1, 1>>>(RECT{1, 2, 4, 6}, out);
  CHECK(fromDevice(out) == 12);
  area<<<1, 1>>>(RECT{4, 2, 1, 6}, out);
  CHECK(cudaDeviceSynchronize() == cudaErrorAssert);
}
