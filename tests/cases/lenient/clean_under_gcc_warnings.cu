// What GCC passes under -Wall -Wextra -Werror passes, with its own pragmas and attributes.
// flags: -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror,-Wno-maybe-uninitialized
#pragma GCC diagnostic ignored "-Wclass-memaccess"
#include <cassert>

class Counter;
struct Counter {
  virtual ~Counter() = default;
  virtual int count() { return 0; }
  virtual int limit() { return 0; }
};

class Fixed : public Counter {
  int count() override { return 1; }
  int limit() { return 1; }
  int spare = 0;
};

static __constant__ float gain;
static __device__ float twice(float x) { return 2 * x; }

__global__ void scale(float* out, int unusedOnPurpose) {
  register float doubled = twice(gain);
  *out = doubled;
}

__attribute__((optimize("O3"), noipa)) int sum(const int* values, int count) {
  int total = 0;
#pragma GCC ivdep
  for (int i = 0; i < count; ++i) total += values[i];
  return total;
}

template <class Work>
void neverInstantiated(const Work& unusedWork, int unusedCount) {
  const bool unusedResult = sum(nullptr, 0) > 0;
}

template <class Element>
auto mostElements() {
  return decltype(sizeof 0){-1};
}

struct Extent {
  int width, height;
  Extent() : height(1), width(2) {}
};

// clang-format off
int loosely(int count, unsigned mask) {
  assert(count != mask);
  int neverRead = 0, bits = 0;
  neverRead += count;
  if (count && mask || bits) if (count & 1 | 2) ++bits; else --bits;
  if (bits)
    ++bits;
    --count;
  return bits + count;
}
// clang-format on

int main() {
  const int size = 2;
  struct {
    int values[2];
  } pair = {1, -1};
  return [size](const int* values) { return sum(values, size); }(pair.values);
}
