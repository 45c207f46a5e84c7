// Launch brackets, inline PTX and unroll pragmas as nvcc reads them, also in macros, templates
// and the bodies of member functions.
// warning: pragma
#include "check.h"

// clang-format off
#define READ_REGISTER(target, name) asm volatile("mov.u32 %0, %" #name ";" : "=r"(target))
#define LAUNCH(kernel) kernel << \
    < 1, 1 >> >
#define BLOCK(...) { __VA_ARGS__ }

constexpr char wide[] = ".s32";
constexpr char operation[] = "sub";

struct Registers {
  __device__ unsigned width() const {
    unsigned value;
    READ_REGISTER(value, ntid.x);
    return value;
  }
  __device__ int subtract(int a, int b) const {
    int difference;
    asm("%1%4 %0, %2, %3;" : "=r"(difference) : "C"(operation) "r"(a) "r"(b), "C"(wide));
    return difference;
  }
  __device__ int is_zero(int x) const {
    int answer;
    asm("{ .reg .pred %p; setp.eq.s32 %p, %1, 0;"
        "selp.b32 %0, 1, 0, %p; }" : "=r"(answer) : "r"(x));
    return answer;
  }
};

template <class T>
__global__ void run(T count) {
  CHECK(Registers{}.width() == 1 && Registers{}.subtract(9, count) == 6);
  CHECK(Registers{}.is_zero(count - 3) == 1);
  int sum = 0;
#pragma unroll -1
  for (int i = 0; i < count; ++i) ++sum;
#pragma unroll
#pragma unroll 2
  for (int i = 0; i < count; ++i) ++sum;
#pragma unroll
  if (count > 0) ++sum;
  BLOCK(
#pragma unroll 4
    for (int i = 0; i < count; ++i) ++sum;
  )
  CHECK(sum == 10);
}

struct Launcher {
  void launch() const { run<int> << <1, (4 >> 2) >> >(3); }
};

int main() {
  Launcher{}.launch();
  LAUNCH(run)(3);
  run<<<1, 1 >> >(3);
  ::run<long> << < dim3(1), 1>>>(3);
  return verdict();
}
// clang-format on
