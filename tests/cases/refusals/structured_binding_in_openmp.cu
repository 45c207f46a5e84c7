// An OpenMP loop in host code reads the names of a structured binding.
// error: copy it into a plain variable
// flags: -Xcompiler -fopenmp
#include <cstdio>
#include <utility>

static int cells() {
  const auto [rows, columns] = std::pair(3, 5);
  int count = 0;
#pragma omp parallel for reduction(+ : count)
  for (int row = 0; row < rows; ++row) count += columns;
  return count;
}

int main() {
  const long long got = cells();
  if (got == 15) return 0;
  std::printf("got %lld, wanted 15\n", got);
  return 1;
}
