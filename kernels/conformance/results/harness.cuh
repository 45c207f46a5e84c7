// Runs every kernel of a program on fixed inputs, and writes the results to the file that the
// program's argument names. Each result is a line `NAME TYPE SIZE COUNT INPUTS ULPS REASON`,
// followed by COUNT values of SIZE bytes.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <type_traits>
#include <vector>

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using i64 = long long;
using u64 = unsigned long long;

constexpr unsigned blockSize = 256;
constexpr unsigned valueCount = 64 * blockSize;

inline void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorName(status));
  std::exit(1);
}

// Inputs are made with integer operations alone, so no compiler can round them differently.
inline u64 scramble(u64 value) {
  value = (value + 1) * 0x9e3779b97f4a7c15;
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

// Every pair of edge values, then in turn any bits, small and middling values, and short fractions.
inline u64 realBits(int width, int fractionBits, unsigned index, int operand) {
  const u64 unit = 1ULL << fractionBits;
  const u64 infinity = (1ULL << (width - 1)) - unit;
  const u64 one = infinity / 2 / unit * unit;
  const u64 edges[] = {0,
                       1,
                       unit - 1,
                       unit,
                       one - unit,
                       one - 1,
                       one,
                       one + 1,
                       one + unit,
                       one + unit + unit / 2,
                       infinity - 1,
                       infinity,
                       infinity + unit / 2};
  constexpr unsigned kinds = 2 * sizeof edges / sizeof *edges;
  const u64 random = scramble(index * 3ULL + operand);
  if (index < kinds * kinds) {
    const u64 pick = (operand == 0 ? index : operand == 1 ? index / kinds : random) % kinds;
    return edges[pick / 2] | (pick % 2) << (width - 1);
  }
  if (index % 4 == 0) return random;
  const u64 other = scramble(random);
  const u64 exponent =
      index % 4 == 1 ? one - 3 * unit + other % 5 * unit : one - 4 * unit + other % 12 * unit;
  const u64 fraction = index % 4 == 3 ? random % 32 * (unit / 32) : random % unit;
  return (other >> 63) << (width - 1) | exponent | fraction;
}

inline u64 integerBits(int width, unsigned index, int operand) {
  const u64 top = 1ULL << (width - 1);
  const u64 edges[] = {0, 1, 2, 31, 32, 255, top - 1, top, top + 1, ~1ULL, ~0ULL};
  constexpr unsigned kinds = sizeof edges / sizeof *edges;
  const u64 random = scramble(index * 3ULL + operand);
  if (index >= kinds * kinds) return index % 2 ? random : random >> scramble(random) % 64;
  return edges[(operand == 0 ? index : operand == 1 ? index / kinds : random) % kinds];
}

template <class Value>
std::vector<Value> makeInputs(int operand) {
  std::vector<Value> values(valueCount);
  for (unsigned index = 0; index < valueCount; ++index) {
    const u64 bits =
        std::is_integral_v<Value>
            ? integerBits(8 * sizeof(Value), index, operand)
            : realBits(8 * sizeof(Value), sizeof(Value) == 4 ? 23 : 52, index, operand);
    std::memcpy(&values[index], &bits, sizeof(Value));
  }
  return values;
}

// By default, not one bit may differ.
struct Tolerance {
  int ulps = 0;
  const char* reason = "";
};

inline std::FILE* resultFile;

template <class Value>
void record(const char* name, const std::vector<Value>& values, const char* inputs = "none",
            Tolerance tolerance = {}) {
  std::fprintf(resultFile, "%s %s %u %u %s %d %s\n", name,
               std::is_floating_point_v<Value> ? "real" : "bits", unsigned(sizeof(Value)),
               unsigned(values.size()), inputs, tolerance.ulps, tolerance.reason);
  std::fwrite(values.data(), sizeof(Value), values.size(), resultFile);
}

template <class Value>
Value* upload(const std::vector<Value>& values) {
  Value* copy;
  check(cudaMalloc(&copy, values.size() * sizeof(Value)));
  check(cudaMemcpy(copy, values.data(), values.size() * sizeof(Value), cudaMemcpyHostToDevice));
  return copy;
}

// Frees the device's copy.
template <class Value>
std::vector<Value> download(Value* values, unsigned count = valueCount) {
  std::vector<Value> copy(count);
  check(cudaGetLastError());
  check(cudaMemcpy(copy.data(), values, count * sizeof(Value), cudaMemcpyDeviceToHost));
  check(cudaFree(values));
  return copy;
}

template <class Out>
Out* zeroedOutput() {
  return upload(std::vector<Out>(valueCount));
}

template <class In>
const char* inputsName() {
  static char name[32];
  std::snprintf(name, sizeof name, "inputs-%s%u", std::is_integral_v<In> ? "integer" : "real",
                unsigned(8 * sizeof(In)));
  return name;
}

// All the values of the first operand, then those of the second and the third.
template <class In>
const In* deviceInputs() {
  static const In* const inputs = [] {
    std::vector<In> all;
    for (int operand = 0; operand < 3; ++operand) {
      const std::vector<In> values = makeInputs<In>(operand);
      all.insert(all.end(), values.begin(), values.end());
    }
    record(inputsName<In>(), all);
    return upload(all);
  }();
  return inputs;
}

template <class In, class Out>
void runKernel(const char* name, void (*kernel)(const In*, Out*), Tolerance tolerance) {
  const In* inputs = deviceInputs<In>();
  Out* out = zeroedOutput<Out>();
  kernel<<<valueCount / blockSize, blockSize>>>(inputs, out);
  record(name, download(out), inputsName<In>(), tolerance);
}

inline std::vector<void (*)()>& cases() {
  static std::vector<void (*)()> all;
  return all;
}

// Host code that launches what it likes, and calls `record`.
#define CASE(name)                                                         \
  static void run_##name();                                                \
  static const bool listed_##name = (cases().push_back(run_##name), true); \
  static void run_##name()

// Device code that sees thread `i`'s inputs `a`, `b` and `c`, and the zeroed array `out`.
#define TOLERANT_KERNEL(name, In, Out, ulps, reason)                               \
  static __device__ void body_##name(In, In, In, unsigned, Out*);                  \
  __global__ void kernel_##name(const In* in, Out* out) {                          \
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;                      \
    body_##name(in[i], in[valueCount + i], in[2 * valueCount + i], i, out);        \
  }                                                                                \
  CASE(name) { runKernel(#name, kernel_##name, {ulps, reason}); }                  \
  static __device__ void body_##name([[maybe_unused]] In a, [[maybe_unused]] In b, \
                                     [[maybe_unused]] In c, unsigned i, Out* out)
#define KERNEL(name, In, Out) TOLERANT_KERNEL(name, In, Out, 0, "")
#define MAP(name, In, Out, ...) \
  KERNEL(name, In, Out) { out[i] = (__VA_ARGS__); }

int main(int count, char** arguments) {
  if (count != 2 || !(resultFile = std::fopen(arguments[1], "wb"))) {
    std::fprintf(stderr, "usage: %s FILE_TO_WRITE\n", arguments[0]);
    return 2;
  }
  for (const auto run : cases()) run();
  return std::fclose(resultFile) == 0 ? 0 : 1;
}
