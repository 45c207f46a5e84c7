// The leniencies end where nvcc's do.
// error: execution space mismatch
// error: member.*length
// error: initializer
// error: __device__.* variable
struct Shape {
  __host__ __device__ virtual int area() const { return 0; }
};
struct Square : Shape {
  __device__ int area() const { return 4; }
};

template <class T>
struct Span {
  __device__ int last() const { return this->length - 1; }
};

struct Cell {
  int value;
};

__global__ void run(int* result) {
  __shared__ Cell cell = {1};
  __device__ int local;
  *result = Span<int>{}.last();
}

int main() {}
