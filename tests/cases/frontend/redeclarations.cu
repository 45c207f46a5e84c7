// Declarations that differ only in execution space declare one function, wherever they stand.
// warning: redeclared
#include "check.h"

__device__ int device_first(int x);
int device_first(int x) { return x + blockDim.x; }

int plain_first(int x);
__device__ int plain_first(int x) { return x + 2 * blockDim.x; }

__host__ int host_first(int x);
__device__ int host_first(int x) { return x + 3; }

__host__ __device__ int both_first(int x);
__device__ int both_first(int x) { return x + 4; }

namespace shapes {
template <class T>
T twice(T x);
template <class T>
__host__ __device__ T twice(T x) {
  return 2 * x;
}

template <class T>
struct Box {
  __host__ __device__ explicit Box(T side);
  __host__ __device__ ~Box();
  __host__ __device__ T area() const;
  __host__ __device__ operator T() const;
  template <class U>
  __device__ U scaled(U factor) const;
  __device__ static int tag();
  T side;
};
template <class T>
Box<T>::Box(T side) : side(side) {}
template <class T>
Box<T>::~Box() {}
template <class T>
T Box<T>::area() const {
  return side * side;
}
template <class T>
Box<T>::operator T() const {
  return side;
}
template <class T>
template <class U>
U Box<T>::scaled(U factor) const {
  return factor * side;
}
template <>
int Box<int>::tag() {
  return 7;
}
}  // namespace shapes

class Secret {
  friend int reveal(const Secret&);
  int value = 11;
};
__host__ __device__ int reveal(const Secret& secret) { return secret.value; }

template <int Size>
__device__ int sized() {
  return Size;
}
template <>
int sized<0>() {
  return -1;
}
template int sized<5>();

template <class T>
int side_of(T) {
  return 0;
}
template <>
__device__ int side_of(char) {
  return blockDim.x;
}

template <class T>
__host__ __device__ T halve(T x) {
  return x / 2;
}
template <>
int halve(int x) {
  return (x + 1) / 2;
}
template float halve(float);

struct Plain {
  __device__ Plain() = default;
  __host__ Plain(const Plain&) = default;
  int value = 12;
};

__global__ void run(Plain given) {
  CHECK(device_first(1) == 2 && plain_first(1) == 3 && host_first(1) == 4 && both_first(1) == 5);
  const shapes::Box<int> box(3);
  CHECK(shapes::twice(4) == 8 && box.area() == 9 && box == 3 && box.scaled(0.5) == 1.5);
  CHECK(shapes::Box<int>::tag() == 7 && reveal(Secret{}) == 11);
  CHECK(sized<0>() == -1 && sized<5>() == 5 && side_of('c') == 1);
  CHECK(halve(7) == 4 && halve(7.0f) == 3.5f);
  const Plain copy = given;
  CHECK(copy.value == 12);
}

int main() {
  Plain plain;
  run<<<1, 1>>>(plain);
  return verdict(shapes::Box<int>(4).area() == 16 && reveal(Secret{}) == 11 && halve(7) == 4 &&
                 shapes::twice(2) == 4 && side_of(1) == 0);
}
