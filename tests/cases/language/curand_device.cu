// cuRAND's device API gives the numbers that its generators are defined to give.
// flags: -std=c++14
#include <curand_kernel.h>

#include "parts/expect.h"

__global__ void draw() {
  curandStatePhilox4_32_10_t philox;
  curand_init(0, 0, 0, &philox);
  EXPECT(curand(&philox) == 0x6627e8d5);  // The published first word for a zero key and counter.

  curandState_t stepped, skipped;
  curand_init(7, 1, 0, &stepped);
  curand_init(7, 1, 100, &skipped);
  for (int step = 0; step < 100; ++step) curand(&stepped);
  EXPECT(curand(&stepped) == curand(&skipped));

  curandStateMRG32k3a_t mrg;
  curand_init(7, 0, 0, &mrg);
  double squares = 0;
  for (int step = 0; step < 4000; ++step) squares += pow(curand_normal_double(&mrg), 2);
  EXPECT(fabs(squares / 4000 - 1) < 0.1);
}

int main() {
  draw<<<1, 1>>>();
  return verdict();
}
