#pragma once

constexpr int blockSize = 256;

// Adds up one value from each thread of a block. Every thread must call it, and gets the sum.
__device__ inline unsigned sumOverBlock(unsigned value) {
  __shared__ unsigned partial[blockSize];  // One copy for the whole block.
  partial[threadIdx.x] = value;
  __syncthreads();
  for (unsigned half = blockSize / 2; half > 0; half /= 2) {
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
    __syncthreads();
  }
  return partial[0];
}
