#include <cstdio>

int sumOfSquares(int count);

int main() {
  const int total = sumOfSquares(5);
  std::printf("got %d, wanted 30\n", total);
  return total == 30 ? 0 : 1;
}
