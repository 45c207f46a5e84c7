// Uses each of the C++ libraries that come with a toolkit, in ways that every release has.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>

#include <cub/block/block_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/std/array>
#include <cuda/std/chrono>
#include <cuda/std/complex>
#include <cuda/std/tuple>

namespace groups = cooperative_groups;

constexpr int threads = 64;

__global__ void sumTwice(const int* values, int* total) {
  using BlockReduce = cub::BlockReduce<int, threads>;
  __shared__ BlockReduce::TempStorage storage;
  __shared__ int staged[threads];
  const auto block = groups::this_thread_block();
  groups::memcpy_async(block, staged, values, sizeof staged);
  groups::wait(block);

  const auto warp = groups::tiled_partition<32>(block);
  const cuda::std::array<int, 2> sums{
      BlockReduce(storage).Sum(staged[threadIdx.x]),
      groups::reduce(warp, staged[threadIdx.x], groups::plus<int>())};
  cuda::atomic_ref<int, cuda::thread_scope_device> shared(*total);
  if (threadIdx.x == 0) shared += sums[0];
  if (warp.thread_rank() == 0) shared += sums[1];
}

struct Magnitude {
  __host__ __device__ int operator()(int value) const {
    return int(cuda::std::abs(cuda::std::complex<float>(3.0f * value, 4.0f * value)) + 0.5f);
  }
};

int main() {
  thrust::device_vector<int> values(threads), total(1);
  thrust::sequence(values.begin(), values.end());
  thrust::transform(values.begin(), values.end(), values.begin(), Magnitude());

  int* const data = values.data().get();
  size_t size = 0;
  cub::DeviceScan::InclusiveSum(nullptr, size, data, data, threads);
  thrust::device_vector<char> scratch(size);
  cub::DeviceScan::InclusiveSum(scratch.data().get(), size, data, data, threads);

  sumTwice<<<1, threads>>>(data, total.data().get());
  return total[0] != 2 * thrust::reduce(values.begin(), values.end());
}
