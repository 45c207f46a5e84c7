// A function that stays a call chooses between two of its parameters.
// no-ptx: ld\.param\S*\s+[^;]*\[%
#include <cuda_fp16.h>

#include "parts/results.h"

struct Pair {
  int first, second;
};

template <class Value>
__noinline__ __device__ Value choose(Value first, Value second, bool isFirst) {
  return isFirst ? first : second;
}

__noinline__ __device__ int chooseMember(Pair pair, int which) {
  return which > 3 ? pair.first : pair.second;
}

__noinline__ __device__ int chooseProduct(int first, int second, int factor, bool isFirst) {
  return isFirst ? first * factor : second * factor;
}

__global__ void run(int three, int five, bool yes, bool no) {
  results[0] = choose(three, five, yes) + 10 * choose(five, three, no);
  results[1] = choose<float>(three, five, no);
  results[2] = choose<double>(three, five, yes);
  results[3] = choose<char>(three, five, no);
  results[4] = choose<__int128>(three, five, yes);
  results[5] = choose(yes, no, three < five);
  results[6] = __half2float(choose<__half>(three, five, no));
  results[7] = choose(make_float2(three, five), make_float2(five, three), no).y;
  results[8] = chooseMember({three, five}, five);
  results[9] = chooseProduct(three, five, three + five, no);
}

int main() {
  run<<<1, 1>>>(3, 5, true, false);
  return expect({33, 5, 3, 5, 3, 1, 5, 3, 3, 40});
}
