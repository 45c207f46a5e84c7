// Host code views a flat buffer as rows of run-time length.
// error: run-time length with auto
#include <cstdio>
static int cell(int* flat, int columns) {
  int (*rows)[columns] = (int (*)[columns])flat;
  return rows[1][2];
}

static int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};

int main() {
  const long long got = cell(numbers, 4);
  if (got == 6) return 0;
  std::printf("got %lld, wanted 6\n", got);
  return 1;
}
