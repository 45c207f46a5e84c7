// A host template builds a kernel's argument through constructors that are only __device__.
// flags: -Werror all-warnings
#include <cstdio>

struct Extent {
  __device__ Extent() : count(7) {}
  __device__ explicit Extent(int rows) noexcept : count{rows * 3} {}
  __device__ ~Extent() {}
  int count;
};

struct Wrapped {
  Extent extent;
};

template <class T>
struct View {
  __device__ View(T* data, int rows) : data(data), extent(rows) {}
  T* data;
  Extent extent;
};

template <class T>
int check(T* data) {
  const View<T> view(data, 5);
  Wrapped wrapped;
  if (view.data == data && view.extent.count == 15 && wrapped.extent.count == 7) return 0;
  std::printf("got %d and %d, wanted 15 and 7\n", view.extent.count, wrapped.extent.count);
  return 1;
}

int main() {
  float number = 0;
  return check(&number);
}
