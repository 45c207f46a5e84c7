// A library declares glibc's __assert_fail for both sides itself, to keep its checks under NDEBUG.
// flags: -DNDEBUG
#include <cstdio>

__device__ int result;

extern "C" __host__ __device__ void __assert_fail(const char*, const char*, unsigned,
                                                  const char*) noexcept
    __attribute__((__noreturn__));

__global__ void checked(int index) {
  if (index >= 8) __assert_fail("index < 8", __FILE__, __LINE__, __func__);
  result = index;
}

int main() {
  checked<<<1, 1>>>(3);
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 3) return 0;
  std::printf("got %d (%s), wanted 3\n", got, cudaGetErrorName(status));
  return 1;
}
