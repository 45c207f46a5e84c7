// Adds up a million numbers on the GPU, and compares the result with the CPU's.
#include <cstdio>
#include <numeric>
#include <vector>

#include "check.h"
#include "sum.cuh"

// A kernel runs once in each thread. Each thread here takes one value.
__global__ void sum(const unsigned* values, unsigned count, unsigned* total) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned blockTotal = sumOverBlock(index < count ? values[index] : 0);
  if (threadIdx.x == 0) atomicAdd(total, blockTotal);
}

int main() {
  const unsigned count = 1000000;
  std::vector<unsigned> values(count);
  for (unsigned index = 0; index < count; ++index) values[index] = index % 1000;

  // The GPU has memory of its own.
  unsigned *gpuValues, *gpuTotal;
  CHECK(cudaMalloc(&gpuValues, count * sizeof(unsigned)));
  CHECK(cudaMalloc(&gpuTotal, sizeof(unsigned)));
  CHECK(cudaMemcpy(gpuValues, values.data(), count * sizeof(unsigned), cudaMemcpyHostToDevice));
  CHECK(cudaMemset(gpuTotal, 0, sizeof(unsigned)));

  const unsigned blocks = (count + blockSize - 1) / blockSize;
  sum<<<blocks, blockSize>>>(gpuValues, count, gpuTotal);
  CHECK(cudaGetLastError());

  // The copy waits for the kernel.
  unsigned total = 0;
  CHECK(cudaMemcpy(&total, gpuTotal, sizeof total, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(gpuValues));
  CHECK(cudaFree(gpuTotal));

  const bool correct = total == std::accumulate(values.begin(), values.end(), 0u);
  std::printf("sum = %u: %s\n", total, correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
