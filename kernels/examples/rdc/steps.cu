// The device function and variable that main.cu uses.
__device__ int longest;

__device__ int collatzSteps(unsigned number) {
  int steps = 0;
  for (; number != 1; ++steps) number = number % 2 ? 3 * number + 1 : number / 2;
  return steps;
}
