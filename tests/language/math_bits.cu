// Evaluates every IEEE operation, math function and intrinsic on the same inputs.
//   math_bits write FILE     keeps the results
//   math_bits compare FILE   reports where the results differ from those kept
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

struct Input {
  float a, b, c;
  double x, y, z;
  long long l;
  int n;
};

using Kernel = void (*)(const Input*, uint64_t*);
struct Probe {
  const char* expression;
  Kernel kernel;
};

// IEEE 754 does not say which NaN comes out, so all count as one.
__device__ uint64_t bits(float value) { return value != value ? ~0ull : __float_as_uint(value); }
__device__ uint64_t bits(double value) {
  return value != value ? ~0ull : __double_as_longlong(value);
}
template <class Integer>
__device__ uint64_t bits(Integer value) {
  return value;
}
template <class First, class Second>
__device__ uint64_t both(First first, const Second& second) {
  return bits(first) * 0x9e3779b97f4a7c15 + bits(second);
}

static std::vector<Probe> probes;

#define PROBE_NUMBER(number, ...)                                                    \
  extern "C" __global__ void probe##number(const Input* inputs, uint64_t* results) { \
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;                    \
    const Input& in = inputs[index];                                                 \
    [[maybe_unused]] const float a = in.a, b = in.b, c = in.c;                       \
    [[maybe_unused]] const double x = in.x, y = in.y, z = in.z;                      \
    [[maybe_unused]] const long long l = in.l;                                       \
    [[maybe_unused]] const int n = in.n;                                             \
    [[maybe_unused]] float f, g;                                                     \
    [[maybe_unused]] double d, e;                                                    \
    [[maybe_unused]] int i;                                                          \
    results[index] = bits((__VA_ARGS__));                                            \
  }                                                                                  \
  static const bool listed##number = (probes.push_back({#__VA_ARGS__, probe##number}), true);
#define PROBE_EXPANDED(number, ...) PROBE_NUMBER(number, __VA_ARGS__)
#define PROBE(...) PROBE_EXPANDED(__COUNTER__, __VA_ARGS__)

#include "math_probes.h"

static uint64_t nextRandom() {
  static uint64_t state = 88172645463325252;
  state ^= state << 13;
  state ^= state >> 7;
  return state ^= state << 17;
}

// A mix of any bit pattern, values of ordinary size, whole numbers and halves, and special values.
template <class Real>
static Real randomReal() {
  const double special[] = {0.0,      -0.0,      1,   -1,    2,      0.5,
                            INFINITY, -INFINITY, NAN, 1e-40, 1e-310, 3e38};
  const uint64_t pattern = nextRandom();
  const double unit = static_cast<int64_t>(nextRandom()) / 0x1p63;
  switch (nextRandom() % 8) {
    case 0:
    case 1: {
      Real value;
      std::memcpy(&value, &pattern, sizeof value);
      return value;
    }
    case 2:
      return special[pattern % (sizeof special / sizeof *special)];
    case 3:
      return std::round(unit * 200) / 2;
    case 4:
      return unit;
    default:
      return std::ldexp(unit, pattern % 12);
  }
}

int main(int count, char** arguments) {
  const bool writing = count == 3 && std::strcmp(arguments[1], "write") == 0;
  std::FILE* file = count == 3 ? std::fopen(arguments[2], writing ? "wb" : "rb") : nullptr;
  constexpr int size = 1 << 16;
  Input* inputs;
  uint64_t* results;
  if (!file || cudaMallocManaged(&inputs, size * sizeof *inputs) ||
      cudaMallocManaged(&results, size * sizeof *results))
    return 2;
  for (int index = 0; index < size; ++index) {
    inputs[index] = {randomReal<float>(),
                     randomReal<float>(),
                     randomReal<float>(),
                     randomReal<double>(),
                     randomReal<double>(),
                     randomReal<double>(),
                     static_cast<long long>(nextRandom()) >> index % 64,
                     static_cast<int>(nextRandom() % 41) - 10};
  }

  int failures = 0;
  std::vector<uint64_t> wanted(size);
  for (const Probe& probe : probes) {
    probe.kernel<<<size / 128, 128>>>(inputs, results);
    if (cudaGetLastError() || cudaDeviceSynchronize()) return 2;
    if (writing) {
      std::fwrite(results, sizeof *results, size, file);
      continue;
    }
    if (std::fread(wanted.data(), sizeof *results, size, file) != size) return 2;
    int differences = 0, last = 0;
    for (int index = 0; index < size; ++index) {
      if (results[index] != wanted[index]) ++differences, last = index;
    }
    if (differences == 0) continue;
    ++failures;
    const Input& in = inputs[last];
    std::printf("%s: %d differ; a=%a b=%a x=%a y=%a n=%d: got %llx, wanted %llx\n",
                probe.expression, differences, in.a, in.b, in.x, in.y, in.n,
                (unsigned long long)results[last], (unsigned long long)wanted[last]);
  }
  std::printf("%d of %zu expressions differ\n", failures, probes.size());
  return std::fclose(file) || failures;
}
