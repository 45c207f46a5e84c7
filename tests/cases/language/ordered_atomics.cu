// Every __nv_atomic_ function, over the types that it takes.
#include "parts/expect.h"

#ifdef __CUDACC_DEVICE_ATOMIC_BUILTINS__
struct __align__(16) Wide {
  long long low, high;
};

__device__ char byte;
__device__ int whole;
__device__ unsigned long long large;
__device__ double real;
__device__ Wide wide;

__global__ void update() {
  __nv_atomic_store_n(&byte, -3, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  EXPECT(__nv_atomic_load_n(&byte, __NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_CLUSTER) == char(-3));
  __nv_atomic_sub(&whole, 5, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_THREAD);
  EXPECT(__nv_atomic_fetch_max(&whole, 6, __NV_ATOMIC_CONSUME, __NV_THREAD_SCOPE_DEVICE) == -5);
  EXPECT(__nv_atomic_fetch_min(&whole, -7, __NV_ATOMIC_ACQ_REL) == 6);
  __nv_atomic_or(&large, 12, __NV_ATOMIC_RELAXED);
  __nv_atomic_and(&large, 6, __NV_ATOMIC_RELAXED);
  EXPECT(__nv_atomic_fetch_xor(&large, 1, __NV_ATOMIC_RELAXED) == 4);
  EXPECT(__nv_atomic_exchange_n(&large, 9, __NV_ATOMIC_RELAXED) == 5);
  __nv_atomic_add(&real, 2.5, __NV_ATOMIC_RELAXED);
  EXPECT(__nv_atomic_fetch_sub(&real, 1.0, __NV_ATOMIC_RELAXED) == 2.5 && real == 1.5);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);

  int expected = 0;
  EXPECT(!__nv_atomic_compare_exchange_n(&whole, &expected, 1, false, __NV_ATOMIC_ACQ_REL,
                                         __NV_ATOMIC_ACQUIRE) &&
         expected == -7);
  Wide first{1, 2}, second{3, 4}, seen;
  __nv_atomic_store(&wide, &first, __NV_ATOMIC_RELAXED);
  EXPECT(__nv_atomic_compare_exchange(&wide, &first, &second, false, __NV_ATOMIC_RELAXED,
                                      __NV_ATOMIC_RELAXED));
  __nv_atomic_exchange(&wide, &first, &seen, __NV_ATOMIC_RELAXED);
  EXPECT(seen.high == 4);
  __nv_atomic_load(&wide, &seen, __NV_ATOMIC_ACQUIRE);
  EXPECT(seen.high == 2);
}
#else
__global__ void update() { EXPECT(CUDART_VERSION < 12080); }
#endif

int main() {
  update<<<1, 1>>>();
  return verdict();
}
