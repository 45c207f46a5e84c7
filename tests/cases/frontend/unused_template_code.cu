// Slips in the members of a class template do no harm while nothing instantiates them, and
// the template keyword may be left out.
#include "check.h"

template <class T>
struct Counter {
  T total;
  int steps;
  __device__ T get() const { return total; }
  __device__ void reset() const { steps = 0; }
  __device__ T merge(Counter other) const { return total + other.sum; }
  __device__ T again() const { return this->get(1, 2) + Counter::missing(); }
  __device__ T near_miss() const { return this->totl; }
  __device__ T fail() const { return; }
};

template <class T>
struct Shapes {
  template <int Size>
  struct Row {
    static constexpr int size = Size;
    using Element = T;
  };
};

template <class T>
struct Adder {
  template <int Step>
  __device__ static T add(T x) {
    return x + Step;
  }
};

template <class T>
__global__ void run() {
  Adder<T> adder;
  CHECK(Adder<T>::add<40>(2) == 42 && adder.add<(3 > 2)>(2) == 3);
  typename Shapes<T>::Row<3>::Element element = 5;
  CHECK(Counter<T>{element, 0}.get() == 5);
}

int main() {
  run<int><<<1, 1>>>();
  return verdict();
}
