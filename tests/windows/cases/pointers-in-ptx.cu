// The toolkit's inline PTX gets whole pointers, whichever header brings it in.
#include <cuda_fp4.h>

#include "check.h"

struct Values {
  __half half;
  __nv_bfloat16 brain;
  float2 pair;
  int number;
};

__global__ void twice(Values* values, const __grid_constant__ int constant) {
  atomicAdd(&values->half, __ldg(&values->half));
  atomicAdd(&values->brain, __ldcg(&values->brain));
  atomicAdd(&values->pair, __ldca(&values->pair));
  const size_t address = __cvta_generic_to_grid_constant(&constant);
  __stwt(&values->number, *static_cast<int*>(__cvta_grid_constant_to_generic(address)));
}

int main() {
  Values* values = toDevice(Values{1.5f, 2.0f, {3, 4}, 0});
  twice<<<1, 1>>>(values, 9);
  const Values got = fromDevice(values);
  CHECK(float(got.half) == 3 && float(got.brain) == 4 && got.pair.y == 8 && got.number == 9);
}
