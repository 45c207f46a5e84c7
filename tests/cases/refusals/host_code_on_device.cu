// Device code that needs the host is refused, however it gets there.
// flags: --extended-lambda
// error: calling .*__host__ function.*plain.* from .*__global__
// error: calling .*__host__ function.*in_class.* from .*__device__
// error: calling .*__host__ function.*~Guard
// error: calling .*__host__ function.*Guard::Guard
// error: calling .*__host__ function.*from_lambda
// error: counter
// error: does not support exception handling
int counter;
int plain() { return 1; }
int from_lambda() { return 2; }

struct Guard {
  Guard() {}
  ~Guard() {}
  int in_class() const { return 3; }
};
struct Outer {
  Guard guard;
};

template <class T>
__device__ int indirect(const T* object) {
  return object->in_class();
}

__global__ void run(int* result, const Guard* guard) {
  Outer outer;
  *result = plain() + indirect(guard) + counter + [] { return from_lambda(); }();
  if (*result == 0) throw 1;
}

int main() { run<<<1, 1>>>(nullptr, nullptr); }
