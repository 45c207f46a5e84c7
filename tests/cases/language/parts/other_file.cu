// The definitions that across_files.cu uses.
#include "other_file.h"

struct Keeper : Sink {
  __device__ void take(Lease lease) override { consume(static_cast<Lease&&>(lease)); }
};

static __constant__ int setting = 3;
__managed__ int total = 1000;

__global__ void addToTotal(int amount) { atomicAdd(&total, amount); }
__device__ int otherSetting() { return setting; }
__device__ __half2 swapHalves(__half2 halves) { return __lowhigh2highlow(halves); }
__device__ float4 spread(float value) { return make_float4(value, value, value, value); }
__device__ void consume(Lease lease) { Lease kept(static_cast<Lease&&>(lease)); }
__device__ Sink* makeSink() { return new Keeper; }
