// Each call that would stop a kernel gets a warning. Only for reedcc: nvcc refuses the first two.
// warning: calling __host__ function 'onHost' from .*'viaConstexpr'
// warning: throw in .*'viaThrow'
// warning: calling __host__ function 'onHost' from .*'viaWrittenConstexpr'
// warning: calling __host__ function 'onHost' from lambda
// warning: calling __host__ function 'onHost' from .*'viaAddress'
// warning: calling __host__ function 'std::__throw_out_of_range_fmt'
// build-only: the messages show it
#include <array>

int onHost();

constexpr int viaConstexpr(int a) { return a > 3 ? onHost() : a; }
constexpr int viaThrow(int a) { return a > 3 ? throw 1 : a; }
__host__ __device__ constexpr int viaWrittenConstexpr(int a) { return a > 3 ? onHost() : a; }
__host__ __device__ int viaLambda() {
  return [] { return onHost(); }();
}
__host__ __device__ int viaAddress() {
  int (*function)() = onHost;
  return function();
}

__global__ void run(int* out, std::array<int, 3> values) {
  out[0] = viaConstexpr(*out) + viaThrow(*out) + viaWrittenConstexpr(*out) + viaLambda();
  out[1] = viaAddress() + values.at(*out);
}

int onHost() { return 0; }
int main() {}
