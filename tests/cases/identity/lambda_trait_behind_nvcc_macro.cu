// A library asks whether a lambda is for the device alone, but only under __NVCC__, and picks the
// side by the answer.
// flags: --extended-lambda
#include <cstdio>

#ifdef __NVCC__
template <class F>
constexpr bool needs_gpu = __nv_is_extended_device_lambda_closure_type(F);
#else
template <class F>
constexpr bool needs_gpu = false;
#endif

template <class F>
const char* side_for(F) {
  return needs_gpu<F> ? "gpu" : "cpu";
}

int main() {
  const char* got = side_for([] __device__(int i) { return i + threadIdx.x; });
  if (got[0] != 'g') std::printf("got %s, wanted gpu\n", got);
  return got[0] != 'g';
}
