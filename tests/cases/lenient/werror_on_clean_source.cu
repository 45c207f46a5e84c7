// A deduction guide has execution spaces. nvcc gives no warning, so warnings as errors change
// nothing.
// flags: -Werror all-warnings
#include <cstdio>

template <class T>
struct Boxed {
  T value;
  __host__ __device__ Boxed(T v) : value(v) {}
};
__host__ __device__ Boxed(float) -> Boxed<double>;

int main() {
  Boxed b(1.0f);
  if (sizeof b != 8) std::printf("got %zu bytes, wanted 8\n", sizeof b);
  return sizeof b != 8;
}
