// Device code may use new when the toolkit includes <new> early, as it does for extended lambdas.
// A __device__ function may be empty in the host pass, and {0} clears an array of any length.
// flags: --extended-lambda -Werror all-warnings
#include "check.h"

template <class T>
__device__ T only_on_device(T x) {
#ifdef __CUDA_ARCH__
  return x + 1;
#endif
}

__global__ void run(int x) {
  const int* boxed = new int(only_on_device(x));
  CHECK(*boxed == x + 1);
  delete boxed;
}

__attribute__((noinline)) long sum_then_soil(int length) {
  long values[length] = {0};
  long sum = sizeof values;
  for (int i = 0; i < length; ++i) {
    sum += values[i];
    *static_cast<volatile long*>(values + i) = 1000;
  }
  return sum;
}

int main(int count, char**) {
  run<<<1, 1>>>(count);
  sum_then_soil(count + 9);
  return verdict(sum_then_soil(count + 9) == (count + 9) * static_cast<long>(sizeof(long)));
}
