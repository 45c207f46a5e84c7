#include <cstdio>

int sumOfCubes(int count);
int sumOfSteps(int count);

int main() {
  const int cubes = sumOfCubes(5), steps = sumOfSteps(7);
  std::printf("got %d and %d, wanted 100 and 21\n", cubes, steps);
  return cubes == 100 && steps == 21 ? 0 : 1;
}
