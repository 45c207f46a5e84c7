// A value from beyond an array, or of a shift beyond its type, is tested but never counts: before
// the start, in a constant table, in a helper, in a row, and in a mask.
// flags: -w
// ptx: (?s)(st\.global[^;]*\[results.*?){5}
#include "../wrong/parts/results.h"

__device__ const int limits[4] = {1, 5, 9, 13};

__device__ int rises(const int* values, int count) {
  int found = 0;
  for (int i = 0; i < count; ++i)
    if (values[i] < values[i + 1] && i < count - 1) ++found;
  return found;
}

template <int form>
__global__ void run(int n) {
  int values[4] = {n, n + 2, n + 5, n + 9}, found = 0;
  if constexpr (form == 0) {
    for (int i = 0; i < 4; ++i)
      if (values[i - 1] < values[i] && i > 0) ++found;
  } else if constexpr (form == 1) {
    for (int i = 0; i < 4; ++i)
      if (n < limits[i + 1] && i < 3) ++found;
  } else if constexpr (form == 2) {
    found = rises(values, 4);
  } else if constexpr (form == 3) {
    int grid[2][2] = {{n, n + 1}, {n + 2, n + 3}};
    for (int row = 0; row < 2; ++row)
      for (int column = 0; column < 2; ++column)
        if (grid[row][column] < grid[row + 1][column] && row < 1) ++found;
  } else {
    for (int bit = 0; bit <= 32; ++bit)
      if ((n & 1u << bit) && bit < 32) ++found;
  }
  results[form] = found;
}

int main() {
  for (auto* kernel : {run<0>, run<1>, run<2>, run<3>, run<4>}) kernel<<<1, 1>>>(3);
  return expect({3, 3, 3, 2, 2});
}
