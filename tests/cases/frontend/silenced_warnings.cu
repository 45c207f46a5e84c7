// nvcc's pragmas and options silence the dialect's warnings by number or by tag.
// flags: -Werror all-warnings -diag-suppress 20012
#include "check.h"

struct Cell {
  __host__ __device__ Cell(const Cell&) = default;
  __device__ Cell() : value(1) {}
  int value;
};

[[deprecated]] __device__ inline int old_total() { return 10; }

#pragma nv_diagnostic push
#pragma nv_diag_suppress static_var_with_dynamic_init, 1215
__global__ void run() {
  __shared__ Cell cell;
  cell.value = 5;
  int sum = 0;
#pragma unroll(2)
  for (int i = 0; i < cell.value; ++i) sum += i;
  CHECK(sum == old_total());
}

int main() {
  run<<<1, 1>>>();
  return verdict();
}
#pragma nv_diagnostic pop
