// Sorts numbers and adds up their squares with Thrust, and compares both with the CPU's results.
#include <thrust/device_vector.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>

#include <algorithm>
#include <cstdio>
#include <vector>

#include "check.h"

// Thrust calls this on the GPU, and main calls it on the CPU.
struct Square {
  __host__ __device__ long long operator()(int value) const { return 1LL * value * value; }
};

int main() {
  CHECK(cudaSetDevice(0));
  std::vector<int> values(100000);
  for (size_t index = 0; index < values.size(); ++index) values[index] = int(index * 7919 % 10007);

  // A device_vector lives on the GPU, so algorithms on it run there. They throw on failure.
  thrust::device_vector<int> onGpu(values.begin(), values.end());
  thrust::sort(onGpu.begin(), onGpu.end());
  const long long total =
      thrust::transform_reduce(onGpu.begin(), onGpu.end(), Square(), 0LL, cuda::std::plus<>());
  std::vector<int> sorted(values.size());
  thrust::copy(onGpu.begin(), onGpu.end(), sorted.begin());

  std::sort(values.begin(), values.end());
  long long expected = 0;
  for (const int value : values) expected += Square()(value);
  const bool correct = sorted == values && total == expected;
  std::printf("sum of squares = %lld: %s\n", total, correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
