#pragma once

#include <cuda_fp16.h>

struct Lease {
  int* releases;
  __device__ explicit Lease(int* releases) : releases(releases) {}
  __device__ Lease(Lease&& other) : releases(other.releases) { other.releases = nullptr; }
  __device__ ~Lease() {
    if (releases) ++*releases;
  }
};

struct Sink {
  __device__ virtual ~Sink() {}
  __device__ virtual void take(Lease lease) = 0;
};

extern __managed__ int total;
__global__ void addToTotal(int amount);
__device__ int otherSetting();
__device__ __half2 swapHalves(__half2 halves);
__device__ float4 spread(float value);
__device__ void consume(Lease lease);
__device__ Sink* makeSink();
