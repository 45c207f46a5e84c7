// A class's constant is an array's bound, though it is named through a reference or a pointer.
#include <cstdio>

template <class T>
struct Bins {
  enum { count = 4 };
  static constexpr int rows = 3;
  __host__ __device__ static constexpr int padding() { return 1; }

  __device__ int ownBytes() const {
    T values[this->count];
    return sizeof values;
  }
};

template <class T>
__device__ int bytes(const Bins<T>& bins) {
  T table[bins.rows][(int)bins.count + bins.padding()];
  return sizeof table;
}

__device__ int bytesThroughPointer(const Bins<char>* bins) {
  char row[bins->count];
  return sizeof row;
}

__global__ void measure(int* sizes) {
  sizes[0] = bytes(Bins<float>());
  const Bins<char> bins{};
  sizes[1] = bytesThroughPointer(&bins);
  sizes[2] = Bins<double>().ownBytes();
}

int main() {
  int* sizes = nullptr;
  if (cudaMallocManaged(&sizes, 3 * sizeof *sizes) != cudaSuccess) return 1;
  measure<<<1, 1>>>(sizes);
  cudaDeviceSynchronize();
  if (sizes[0] == 60 && sizes[1] == 4 && sizes[2] == 32) return 0;
  std::printf("got %d, %d and %d, wanted 60, 4 and 32\n", sizes[0], sizes[1], sizes[2]);
  return 1;
}
