// A launch runs the lambda that it was given, whatever other lambdas only one pass sees, and the
// traits tell the kinds of lambda apart.
// flags: --extended-lambda
#include "check.h"

template <class Function>
__global__ void expect(Function function, int wanted) {
  CHECK(function() == wanted);
}

template <class Function>
auto launch(Function function, int wanted) {
  expect<<<1, 1>>>(function, wanted);
  return wanted;
}

template <int Base>
void in_template() {
#ifdef __CUDA_ARCH__
  [] {}();
  [] {}();
#endif
  launch([] __device__() { return Base + 1; }, Base + 1);
  launch([] __host__ __device__() { return Base + 2; }, Base + 2);
}

struct Owner {
  void in_member(int base) {
#ifndef __CUDA_ARCH__
    [] {}();
#endif
    const auto nested = [=] { launch([=] __device__() { return base + 1; }, base + 1); };
    nested();
    launch([=] __device__() { return base + 2; }, base + 2);
  }
};

int main() {
  in_template<10>();
  in_template<20>();
  Owner{}.in_member(30);

  auto plain = [] { return 1; };
  auto device = [] __device__() { return 1; };
  auto typed = [] __device__() -> int { return 1; };
  auto both = [] __host__ __device__() { return 1; };
  static_assert(__nv_is_extended_device_lambda_closure_type(decltype(device)), "");
  static_assert(!__nv_is_extended_device_lambda_closure_type(decltype(both)), "");
  static_assert(!__nv_is_extended_device_lambda_closure_type(decltype(plain)), "");
  static_assert(!__nv_is_extended_device_lambda_closure_type(int), "");
  static_assert(__nv_is_extended_host_device_lambda_closure_type(decltype(both)), "");
  static_assert(!__nv_is_extended_host_device_lambda_closure_type(decltype(device)), "");
  static_assert(__nv_is_extended_device_lambda_with_preserved_return_type(decltype(typed)), "");
  static_assert(!__nv_is_extended_device_lambda_with_preserved_return_type(decltype(device)), "");
  launch(device, plain());
  launch(typed, both());
  return verdict();
}
