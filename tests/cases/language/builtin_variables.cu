// The index variables bind to references and are indexed like any uint3, also without optimisation.
// flags: -G
#include <type_traits>

#include "parts/expect.h"

static_assert(std::is_same<decltype(threadIdx), const uint3>::value, "");
static_assert(std::is_same<decltype(gridDim), const dim3>::value, "");

__device__ __noinline__ unsigned larger(const unsigned& first, const unsigned& second) {
  return first > second ? first : second;
}

__device__ __noinline__ unsigned volume(const dim3& extent) {
  return extent.x * extent.y * extent.z;
}

__device__ unsigned sum(uint3 index) { return index.x + index.y + index.z; }

__global__ void inspect(float half) {
  const dim3 copy = blockIdx;
  EXPECT(volume(blockDim) == 24 && volume(gridDim) == 10 && copy.y == blockIdx.y);
  EXPECT(larger(threadIdx.z, blockDim.z) == 4 && sum(threadIdx) <= 6 && warpSize == 32);
  EXPECT(__builtin_exp2f(half * 2) == 2 && static_cast<unsigned char>(half * 600) == 44);
}

int main() {
  inspect<<<dim3(2, 5), dim3(2, 3, 4)>>>(0.5f);
  return verdict();
}
