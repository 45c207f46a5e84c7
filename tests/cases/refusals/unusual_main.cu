// GCC only warns where the count of arguments is unsigned.
// error: declare it as int main
#include <cstdio>

int main(unsigned count, char** words) {
  if (count == 1 && words[0]) return 0;
  std::printf("got %u arguments, wanted 1\n", count);
  return 1;
}
