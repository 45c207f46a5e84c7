// A tail launch runs after its parent and the parent's other children, with arguments of any kind,
// also from a template and with per-thread streams.
// flags: -rdc=true -default-stream per-thread
// ptx: __cudaCDP2LaunchDeviceV2_ptsz
// no-ptx: __cudaCDP2LaunchDevice(_ptsz)?,
#include "parts/results.h"

__global__ void child(char small, double wide, int3 triple) {
  results[0] = small + wide + triple.z + blockDim.x;
}
__global__ void tail() { results[1] = results[0] + 1; }

template <class T>
__global__ void parent(T threads) {
  tail<<<1, 1, 0, cudaStreamTailLaunch>>>();
  child<<<1, threads++>>>(threads, 20, {0, 0, 300});
}

int main() {
  parent<<<1, 1>>>(1);
  return expect({323, 324});
}
