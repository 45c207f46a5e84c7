// Host code adds to a void pointer, as GCC allows.
#include <cstdio>
static void* carve(void* pool, int offset) { return pool + offset; }

static char pool[64];

int main() {
  const long long got = static_cast<char*>(carve(pool, 24)) - pool;
  if (got == 24) return 0;
  std::printf("got %lld, wanted 24\n", got);
  return 1;
}
