// Uses the library from plain C++, and compares its result with the CPU's.
#include <cstdio>
#include <vector>

#include "histogram.h"

int main() {
  std::vector<int> values;
  std::vector<unsigned> expected(binCount);
  for (int index = 0; index < 40000; ++index) {
    values.push_back(index * index % 100);
    ++expected[values.back() / 10];
  }
  const std::vector<unsigned> bins = histogram(values);
  const bool correct = bins == expected;
  std::printf("%u values below 10: %s\n", bins[0], correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
