// A __host__ __device__ template may be instantiated for code that only one side can run, and a
// constexpr function may throw, as long as the other side never gets there.
// flags: --expt-relaxed-constexpr
// warning: calling .*__host__ function
#include <stdexcept>
#include <string>

#include "check.h"

struct HostLength {
  std::string text = "four";
  int operator()() const { return text.size(); }
};
struct DeviceWidth {
  __device__ int operator()() const;
};
__device__ int DeviceWidth::operator()() const { return blockDim.x; }

template <class Source>
struct Reader {
  __host__ __device__ int read() const { return Source{}(); }
};
template struct Reader<HostLength>;

inline void complain(int x) { throw std::to_string(x); }

__host__ __device__ int checked(int x) {
  if (x < 0) complain(x);
  return x;
}

constexpr int digit(char c) { return c >= '0' ? c - '0' : throw std::range_error("digit"); }
__device__ constexpr int from_device(int x) { return x + 1; }
__host__ constexpr int from_host(int x) { return x + 2; }

__global__ void run(int seven) {
  CHECK(Reader<DeviceWidth>{}.read() == 2 && checked(seven) == 7);
  CHECK(digit('0' + seven) == 7 && from_host(seven) == 9);
}

int main(int count, char**) {
  run<<<1, 2>>>(7);
  return verdict(Reader<HostLength>{}.read() == 4 && from_device(count) == count + 1);
}
