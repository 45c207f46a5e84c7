// In host code GCC turns a constant that is too large for an int into the largest int. It must not
// become garbage, least of all without -O.
#include <cmath>
#include <cstdio>

static int smallest(const int* values, int count) {
  int best = INFINITY;
  for (int i = 0; i < count; ++i)
    if (values[i] < best) best = values[i];
  return best;
}

static const int distances[] = {2147483600, 2147483000, 2147483500};

int main() {
  const long long got = smallest(distances, 3);
  if (got == 2147483000) return 0;
  std::printf("got %lld, wanted 2147483000\n", got);
  return 1;
}
