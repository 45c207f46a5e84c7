// libcu++: atomics, pipelines, annotated pointers, cuda::ptx and the standard library's parts.
// flags: -std=c++20
#include <cuda_pipeline.h>

#include <cuda/annotated_ptr>
#include <cuda/atomic>
#include <cuda/pipeline>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/tuple>

#include "parts/expect.h"

__device__ int counter;
__device__ int source[4] = {1, 2, 3, 4};

template <class T>
concept Small = sizeof(T) <= 4;

template <Small T>
__global__ void useLibrary(T two) {
  cuda::atomic_ref<int, cuda::thread_scope_device> shared(counter);
  EXPECT(shared.fetch_add(two) == 0 && shared.load(cuda::memory_order_acquire) == 2);

  __shared__ int staged[4];
  auto pipeline = cuda::make_pipeline();
  pipeline.producer_acquire();
  cuda::memcpy_async(staged, source, cuda::aligned_size_t<4>(8), pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  __pipeline_memcpy_async(staged + 2, source + 2, sizeof(int));
  __pipeline_commit();
  __pipeline_wait_prior(0);
  EXPECT(staged[1] == 2 && staged[2] == 3);

  const cuda::annotated_ptr<int, cuda::access_property::streaming> annotated(source);
  const cuda::std::array<float, 2> parts = {3, 2.0f * two};
  const auto [real, imaginary] = cuda::std::make_tuple(parts[0], parts[1]);
  EXPECT(annotated[3] == 4 && cuda::std::abs(cuda::std::complex<float>(real, imaginary)) == 5);
  NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, (EXPECT(true);), (EXPECT(false);))
}

int main() {
  useLibrary<<<1, 1>>>(2);
  return verdict();
}
