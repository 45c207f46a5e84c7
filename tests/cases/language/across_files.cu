// With -rdc=true: managed and static variables, virtual calls, by-value arguments and a launch from
// the device, each reaching into another file.
// flags: -rdc=true
// with: parts/other_file.cu
// libs: -lcudadevrt
#include "parts/expect.h"
#include "parts/other_file.h"

static __constant__ int setting = 1;

__global__ void useOtherFile() {
  EXPECT(setting == 2 && otherSetting() == 3);
  EXPECT(__low2float(swapHalves(__floats2half2_rn(1, 2))) == 2);
  EXPECT(spread(3).w == 3);
  int releases = 0;
  consume(Lease(&releases));
  EXPECT(releases == 1);
  Sink* sink = makeSink();
  sink->take(Lease(&releases));
  EXPECT(releases == 2);
  delete sink;
  addToTotal<<<1, 4>>>(10);
}

int main() {
#ifndef __CUDA_ARCH__
  const int two = 2;
  cudaMemcpyToSymbol(setting, &two, sizeof two);
#endif
  total += 1;
  addToTotal<<<1, 1>>>(100);
  useOtherFile<<<1, 1>>>();
  cudaDeviceSynchronize();
  EXPECT(total == 1141);
  return verdict();
}
