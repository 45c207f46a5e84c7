// Each SIMD intrinsic agrees with its definition lane by lane: for all pairs of bytes, and for
// pairs of half-words round each power of two. None needs an instruction that ptxas emulates.
// no-ptx: \bv(add|sub|avrg|set|min|max)[24]\.|vabsdiff2\.
#include <cstdio>

__device__ unsigned failures;

__host__ __device__ unsigned mix(unsigned x) { return (x ^ x >> 13) * 2654435761u >> 7; }

template <int bits>
__device__ unsigned operand(unsigned choice, unsigned noise, int lane) {
  const unsigned all = (1u << bits) - 1;
  const unsigned near = (1u << choice % 16) + choice / 16 % 8 - 4;
  const unsigned value = bits == 8 ? choice : choice < 128 ? near : -near;
  return mix(noise) * 65537 & ~(all << lane * bits) | (value & all) << lane * bits;
}

template <int bits, class Reference>
__device__ void check(const char* name, unsigned got, unsigned x, unsigned y, bool isSigned,
                      bool sums, Reference reference) {
  const unsigned all = (1u << bits) - 1;
  const auto laneOf = [&](unsigned word, int at) {
    const int value = word >> at & all;
    return isSigned && value > int(all / 2) ? value - int(all) - 1 : value;
  };
  unsigned wanted = 0;
  for (int at = 0; at < 32; at += bits)
    wanted += (reference(laneOf(x, at), laneOf(y, at)) & all) << (sums ? 0 : at);
  if (got != wanted && atomicAdd(&failures, 1) < 10)
    printf("%s(%08x, %08x): got %08x, wanted %08x\n", name, x, y, got, wanted);
}

#define CHECK(call, isSigned, sums, definition) \
  check<bits>(#call, call, x, y, isSigned, sums, [&](int a, int b) -> int { return definition; });
#define ORDER(n, sign, name, op, isSigned)                       \
  CHECK(__vcmp##name##sign##n(x, y), isSigned, false, -(a op b)) \
  CHECK(__vset##name##sign##n(x, y), isSigned, false, a op b)
#define SIGNED(n, sign, isSigned, low, high)                                   \
  ORDER(n, sign, ge, >=, isSigned)                                             \
  ORDER(n, sign, gt, >, isSigned)                                              \
  ORDER(n, sign, le, <=, isSigned)                                             \
  ORDER(n, sign, lt, <, isSigned)                                              \
  CHECK(__vadd##sign##s##n(x, y), isSigned, false, max(low, min(a + b, high))) \
  CHECK(__vsub##sign##s##n(x, y), isSigned, false, max(low, min(a - b, high))) \
  CHECK(__vavg##sign##n(x, y), isSigned, false, (a + b + (a + b >= 0)) >> 1)   \
  CHECK(__vmax##sign##n(x, y), isSigned, false, max(a, b))                     \
  CHECK(__vmin##sign##n(x, y), isSigned, false, min(a, b))                     \
  CHECK(__vabsdiff##sign##n(x, y), isSigned, false, abs(a - b))                \
  CHECK(__vsad##sign##n(x, y), isSigned, true, abs(a - b))
#define KERNEL(n)                                                      \
  __global__ void lanes##n() {                                         \
    constexpr int bits = 32 / n, most = (1 << (bits - 1)) - 1;         \
    const unsigned noise = blockIdx.x * 256 + threadIdx.x;             \
    const unsigned x = operand<bits>(blockIdx.x, noise, blockIdx.y);   \
    const unsigned y = operand<bits>(threadIdx.x, ~noise, blockIdx.y); \
    SIGNED(n, s, true, -most - 1, most)                                \
    SIGNED(n, u, false, 0, 2 * most + 1)                               \
    ORDER(n, , eq, ==, false)                                          \
    ORDER(n, , ne, !=, false)                                          \
    CHECK(__vadd##n(x, y), false, false, a + b)                        \
    CHECK(__vsub##n(x, y), false, false, a - b)                        \
    CHECK(__vhaddu##n(x, y), false, false, (a + b) >> 1)               \
    CHECK(__vabs##n(x), true, false, abs(a))                           \
    CHECK(__vabsss##n(x), true, false, min(abs(a), most))              \
    CHECK(__vneg##n(x), true, false, -a)                               \
    CHECK(__vnegss##n(x), true, false, min(-a, most))                  \
  }
KERNEL(2)
KERNEL(4)

int main() {
  lanes2<<<dim3(256, 2), 256>>>();
  lanes4<<<dim3(256, 4), 256>>>();
  unsigned count = 1;
  cudaMemcpyFromSymbol(&count, failures, sizeof count);
  return count != 0;
}
