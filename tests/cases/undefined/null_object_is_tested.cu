// A member function tests `this`, and a helper tests a reference that it was handed on.
// flags: -w
// ptx: (?s)setp\.\w+\.[bsu]64.*setp\.\w+\.[bsu]64
#include "../wrong/parts/results.h"

struct Node {
  int value;
  __device__ __noinline__ int valueOrZero() const { return this ? value : 0; }
};
__device__ bool exists(const int& value) { return &value != nullptr; }
__device__ __noinline__ int orDefault(const int& value) { return exists(value) ? value : 7; }

__global__ void run(const Node* node, const int* value) {
  results[0] = node->valueOrZero() + 1;
  results[1] = orDefault(*value);
}

int main() {
  run<<<1, 1>>>(nullptr, nullptr);
  return expect({1, 7});
}
