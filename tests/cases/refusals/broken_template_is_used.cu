// An error in a device template stands once the template is used, with clang's own words.
// error: :6:.*undeclared identifier 'nowhere'
// error: 'perThread' is thread_local
template <class T>
__device__ T broken(T value) {
  return value + nowhere;
}

__global__ void run(int* out) {
  thread_local int perThread;
  *out = broken(perThread);
}

int main() {}
