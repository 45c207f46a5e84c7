// A lambda for the GPU cannot refer to a variable on the host's stack.
// flags: --extended-lambda
// error: by reference
template <class Function>
__global__ void run(Function function) {
  function();
}

int main() {
  int total = 0;
  run<<<1, 1>>>([&] __device__() { ++total; });
  return total;
}
