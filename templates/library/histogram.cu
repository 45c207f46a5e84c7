#include "bins.cuh"
#include "check.h"
#include "histogram.h"

// Each block counts in shared memory first, which spares most of the slower global atomics.
__global__ void countValues(const int* values, size_t count, unsigned* bins) {
  __shared__ unsigned blockBins[binCount];
  if (threadIdx.x < binCount) blockBins[threadIdx.x] = 0;
  __syncthreads();
  const size_t threadCount = size_t(gridDim.x) * blockDim.x;
  for (size_t index = blockIdx.x * blockDim.x + threadIdx.x; index < count; index += threadCount)
    atomicAdd(&blockBins[binOf(values[index])], 1u);
  __syncthreads();
  if (threadIdx.x < binCount) atomicAdd(&bins[threadIdx.x], blockBins[threadIdx.x]);
}

std::vector<unsigned> histogram(const std::vector<int>& values) {
  std::vector<unsigned> bins(binCount);
  const size_t valueBytes = values.size() * sizeof(int), binBytes = binCount * sizeof(unsigned);
  int* gpuValues;
  unsigned* gpuBins;
  CHECK(cudaMalloc(&gpuValues, valueBytes));
  CHECK(cudaMalloc(&gpuBins, binBytes));
  CHECK(cudaMemcpy(gpuValues, values.data(), valueBytes, cudaMemcpyHostToDevice));
  CHECK(cudaMemset(gpuBins, 0, binBytes));
  countValues<<<64, 256>>>(gpuValues, values.size(), gpuBins);
  CHECK(cudaGetLastError());
  CHECK(cudaMemcpy(bins.data(), gpuBins, binBytes, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(gpuValues));
  CHECK(cudaFree(gpuBins));
  return bins;
}
