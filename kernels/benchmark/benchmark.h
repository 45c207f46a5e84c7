// What a benchmark and the runner share. Each compiler builds the .cu files into one library.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The same numbers for every compiler, from a 64-bit linear congruential generator.
struct Random {
  uint64_t state;

  uint32_t bits() {
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return uint32_t(state >> 32);
  }
  int below(int limit) { return int(bits() % uint32_t(limit)); }
  float between(float low, float high) { return low + (high - low) * (bits() >> 8) / 16777216.0f; }
};

// How an output is compared with nvcc's.
enum class Compare { Exactly, AsFloats, AsDoubles };

// A benchmark asks for its device buffers each time that it runs. They are made on the first
// request and then handed out again in the same order, so all compilers work on the same memory.
class Buffers {
 public:
  // `element` is called as element(index, random).
  template <class T, class Element>
  T* input(size_t count, Element element) {
    Fill fill = [](void* memory, size_t bytes, Random& random, void* context) {
      for (size_t i = 0; i < bytes / sizeof(T); i++)
        static_cast<T*>(memory)[i] = (*static_cast<Element*>(context))(int(i), random);
    };
    return static_cast<T*>(nextInput(count * sizeof(T), fill, &element));
  }
  template <class T = float>
  T* reals(size_t count, float low = -1, float high = 1) {
    return input<T>(count, [=](int, Random& random) { return T(random.between(low, high)); });
  }
  template <class T = uint32_t>
  T* bits(size_t count) {
    return input<T>(count, [](int, Random& random) { return T(random.bits()); });
  }
  int* indices(size_t count, int limit) {
    return input<int>(count, [=](int, Random& random) { return random.below(limit); });
  }
  // Memory whose content is not compared.
  void* scratch(size_t bytes) { return nextInput(bytes, nullptr, nullptr); }

  // Outputs are zero before the run that is checked.
  template <class T = float>
  T* floatsOut(size_t count) {
    return static_cast<T*>(nextOutput(count * sizeof(T), Compare::AsFloats));
  }
  double* doublesOut(size_t count) {
    return static_cast<double*>(nextOutput(count * sizeof(double), Compare::AsDoubles));
  }
  template <class T>
  T* exactOut(size_t count) {
    return static_cast<T*>(nextOutput(count * sizeof(T), Compare::Exactly));
  }

 protected:
  using Fill = void (*)(void* memory, size_t bytes, Random& random, void* context);
  ~Buffers() = default;
  virtual void* nextInput(size_t bytes, Fill fill, void* context) = 0;
  virtual void* nextOutput(size_t bytes, Compare compare) = 0;
};

// Exports name::run. The script finds a benchmark's kernels by this namespace in their symbols.
#define BENCHMARK(name)                                                                       \
  extern "C" __attribute__((visibility("default"))) void benchmark_##name(Buffers& buffers) { \
    name::run(buffers);                                                                       \
  }
