// A const object at namespace scope, of a host class whose constructor has an empty body. No device
// code names it.
#include <cstdio>

struct Everything {
  Everything() {}
};
static const Everything everything;

int count(Everything) { return 7; }

int main() {
  int got = count(everything);
  if (got != 7) std::printf("got %d, wanted 7\n", got);
  return got != 7;
}
