// Forms of the dialect that nvcc's front end takes, or that follow from its rules, but that do not
// come through nvcc as a working program.
// warning: extern variable 'weights'
#include "check.h"

extern __constant__ int weights[2];

struct Cell {
  __device__ Cell() : value(1) {}
  __device__ ~Cell() { value = 0; }
  __device__ int Cell::twice() const { return 2 * value; }
  int value;
};
__shared__ Cell cell;

template <class Source>
struct Reader {
  __host__ __device__ int read(const Source& source) const { return source.twice(); }
};
template struct Reader<Cell>;

__global__ void run() {
  cell.value = 4;
  CHECK(Reader<Cell>{}.read(cell) == 8 && weights[1] == 0);
}

int main() {
  run<<<1, 1>>>();
  return verdict();
}
