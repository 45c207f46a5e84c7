// Overload resolution and traits see the functions of both sides, and so agree in both passes.
// flags: --extended-lambda
#include <cstring>
#include <type_traits>
#include <utility>

#include "check.h"

__device__ long pick(int);
char pick(double);
short host_only(int);

struct OnDevice {
  __device__ explicit OnDevice(int value) : value(value) {}
  __device__ operator float() const { return value; }
  __device__ OnDevice operator+(OnDevice other) const { return OnDevice(value + other.value); }
  __device__ int size() const { return value; }
  int value;
};
struct OnHost {
  int size() const { return 1; }
};

template <class T>
auto probe_size(int) -> decltype(std::declval<T>().size(), std::true_type{});
template <class T>
std::false_type probe_size(...);

template <class T>
__device__ T negate(T x) {
  return -x;
}

template <int (*Operation)(int), class T>
__global__ void run(T) {
  CHECK(Operation(3) == -3);
  CHECK(sizeof(pick(1)) == sizeof(long) && sizeof(pick(1.0)) == 1 && sizeof(host_only(1)) == 2);
  CHECK(sizeof(std::strlen("")) == sizeof(size_t));
  CHECK(decltype(probe_size<OnDevice>(0))::value && decltype(probe_size<OnHost>(0))::value);
  CHECK(std::is_same<decltype(std::declval<T>() + std::declval<T>()), T>::value);
}

int main() {
  static_assert(std::is_constructible<OnDevice, int>::value, "");
  static_assert(std::is_convertible<OnDevice, float>::value, "");
  static_assert(decltype(probe_size<OnDevice>(0))::value, "");
  static_assert(!noexcept(OnDevice(1)), "");
  run<negate<int>><<<1, 1>>>(decltype(pick(1)){});
  return verdict(sizeof(pick(1)) == sizeof(long));
}
