// A __shared__ object may have a constructor and a destructor, which never run, wherever it is
// declared. An extern one with a size is an ordinary one.
// warning: __shared__ variable
// no-ptx: 7777
#include "check.h"

struct Cell {
  __device__ Cell() : value(7777) {}
  __device__ ~Cell() { value = 7777; }
  int value;
};
template <class T>
struct Pair {
  T first = 7777, second = 7777;
};

__shared__ int2 at_file_scope;
extern __shared__ int sized_at_file_scope[2];

template <class T>
__device__ T& scratch() {
  __shared__ T object;
  return object;
}

struct Holder {
  __device__ int& slot() {
    static __shared__ Cell cell;
    return cell.value;
  }
};

template <class T>
__global__ void run() {
  __shared__ Pair<T> pairs[2][2];
  __device__ __shared__ int both_words;
  extern __shared__ int scalar;
  const auto in_lambda = [=]() -> int& {
    __shared__ Cell inner;
    return inner.value;
  };
  const auto outer = [=] { return &pairs[1][1].second; };
  int* slots[10] = {&at_file_scope.y,
                    &sized_at_file_scope[1],
                    &scratch<Cell>().value,
                    &scratch<int>(),
                    &Holder{}.slot(),
                    &in_lambda(),
                    outer(),
                    &scalar};
  {
    __shared__ Cell twin;
    slots[8] = &twin.value;
  }
  {
    __shared__ Cell twin;
    slots[9] = &twin.value;
  }
  if (threadIdx.x == 0) {
    both_words = 10;
    for (int i = 0; i < 10; ++i) *slots[i] = i;
  }
  __syncthreads();
  for (int i = 0; i < both_words; ++i) CHECK(__isShared(slots[i]) && *slots[i] == i);
}

extern "C" __global__ void first() {
  __shared__ Cell tile;
  CHECK(__isShared(&tile));
}
extern "C" __global__ void second() {
  __shared__ Pair<float> tile;
  CHECK(__isShared(&tile));
}

int main() {
  run<int><<<2, 64>>>();
  first<<<1, 1>>>();
  second<<<1, 1>>>();
  return verdict();
}
