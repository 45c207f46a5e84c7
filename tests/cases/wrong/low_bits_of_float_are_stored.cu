// Adding 1.5 times a power of two leaves a rounded number in the low bits of the sum. They are
// stored as they are, not converted; and narrow integers become the low bits of a float likewise.
// no-ptx: add\.f\d+\s+(%\w+),[^;]*;\s*st\.\S*b(8|16|32)\s+\S+ \1;
#include "parts/results.h"

__device__ int word;
__device__ short halfWord;
__device__ signed char byte;

__global__ void round(double wide, float narrow) {
  word = int(__double_as_longlong(wide + 0x1.8p52));
  halfWord = short(__float_as_int(narrow + 0x1.8p23f));
  byte = char(__float_as_int(2 * narrow + 0x1.8p23f));
}

__global__ void report(double scale) {
  results[0] = word, results[1] = halfWord, results[2] = byte;
  results[3] = __longlong_as_double(unsigned(word)) * scale * scale;
}

int main() {
  round<<<1, 1>>>(1234.4, -56.7f);
  report<<<1, 1>>>(0x1p537);
  return expect({1234, -57, -113, 1234});
}
