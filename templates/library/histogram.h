// The library's interface. It is plain C++, so its users need no CUDA compiler.
#pragma once

#include <vector>

constexpr int binCount = 10;

// Counts on the GPU how many values lie in 0 to 9, in 10 to 19, and so on. The outer bins also
// take the values beyond them.
std::vector<unsigned> histogram(const std::vector<int>& values);
