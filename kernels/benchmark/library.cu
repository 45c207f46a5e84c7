// Thrust and CUB. Each call names a type of its own namespace, which marks its kernels.
#include <thrust/binary_search.h>
#include <thrust/complex.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <cub/block/block_radix_sort.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "benchmark.h"

constexpr size_t SCRATCH = 64 << 20;

namespace thrust_transform {
struct NewtonRoot {
  int iterations;
  __device__ thrust::complex<float> operator()(thrust::complex<float> z) const {
    for (int i = 0; i < iterations; i++) z -= (z * z * z - 1.0f) / (3.0f * z * z);
    return z;
  }
};
void run(Buffers& buffers) {
  const int n = 1 << 22;
  // Near the real axis. Between two roots the iteration magnifies every difference in rounding.
  auto* in = buffers.input<thrust::complex<float>>(n, [](int, Random& random) {
    const float real = random.between(1, 3);
    return thrust::complex<float>(real, random.between(-0.5f, 0.5f));
  });
  auto* out = buffers.floatsOut<thrust::complex<float>>(n);
  thrust::transform(thrust::cuda::par_nosync, in, in + n, out, NewtonRoot{10});
}
}  // namespace thrust_transform
BENCHMARK(thrust_transform)

namespace thrust_search {
struct Rank {
  const int* sorted;
  int count;
  __device__ int operator()(int key) const {
    return int(thrust::lower_bound(thrust::seq, sorted, sorted + count, key) - sorted);
  }
};
void run(Buffers& buffers) {
  const int n = 1 << 23, count = 5000;
  int* sorted =
      buffers.input<int>(count, [](int i, Random& random) { return 9 * i + random.below(9); });
  int* keys = buffers.indices(n, 9 * count);
  int* ranks = buffers.exactOut<int>(n);
  thrust::transform(thrust::cuda::par_nosync, keys, keys + n, ranks, Rank{sorted, count});
}
}  // namespace thrust_search
BENCHMARK(thrust_search)

namespace cub_block_sort {
__global__ void kernel(const uint32_t* in, uint32_t* out) {
  using Sort = cub::BlockRadixSort<uint32_t, 128, 8>;
  __shared__ Sort::TempStorage storage;
  uint32_t keys[8];
  cub::LoadDirectStriped<128>(threadIdx.x, in + blockIdx.x * 1024, keys);
  Sort(storage).SortBlockedToStriped(keys);
  cub::StoreDirectStriped<128>(threadIdx.x, out + blockIdx.x * 1024, keys);
}
void run(Buffers& buffers) {
  const int n = 1 << 23;
  uint32_t* in = buffers.bits(n);
  kernel<<<n / 1024, 128>>>(in, buffers.exactOut<uint32_t>(n));
}
}  // namespace cub_block_sort
BENCHMARK(cub_block_sort)

namespace cub_reduce {
struct Add {
  __device__ float operator()(float a, float b) const { return a + b; }
};
void run(Buffers& buffers) {
  const int n = 1 << 24;
  size_t size = SCRATCH;
  void* scratch = buffers.scratch(size);
  float* in = buffers.reals(n, 0, 1);
  cub::DeviceReduce::Reduce(scratch, size, in, buffers.floatsOut(1), n, Add{}, 0.0f);
}
}  // namespace cub_reduce
BENCHMARK(cub_reduce)

namespace cub_scan {
struct Add {
  __device__ int operator()(int a, int b) const { return a + b; }
};
void run(Buffers& buffers) {
  const int n = 1 << 24;
  size_t size = SCRATCH;
  void* scratch = buffers.scratch(size);
  int* in = buffers.indices(n, 100);
  cub::DeviceScan::InclusiveScan(scratch, size, in, buffers.exactOut<int>(n), Add{}, n);
}
}  // namespace cub_scan
BENCHMARK(cub_scan)

namespace cub_merge_sort {
struct Less {
  __device__ bool operator()(uint32_t a, uint32_t b) const { return a < b; }
};
void run(Buffers& buffers) {
  const int n = 1 << 22;
  size_t size = SCRATCH;
  void* scratch = buffers.scratch(size);
  uint32_t* in = buffers.bits(n);
  cub::DeviceMergeSort::SortKeysCopy(scratch, size, in, buffers.exactOut<uint32_t>(n), n, Less{});
}
}  // namespace cub_merge_sort
BENCHMARK(cub_merge_sort)
