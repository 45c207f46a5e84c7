// A host template has a CPU branch, never taken, that calls its functor; the functor is a
// __device__ lambda.
// flags: --extended-lambda
#include <cstdio>

template <class F>
__global__ void apply(F f, int* out) {
  *out = f(20);
}

template <class F>
int evaluate(bool on_gpu, F f) {
  if (!on_gpu) return f(20);
  int *p, result = 0;
  cudaMalloc(&p, sizeof result);
  apply<<<1, 1>>>(f, p);
  cudaMemcpy(&result, p, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

int main(int count, char**) {
  int got = evaluate(count > 0, [] __device__(int i) -> int { return i + 1; });
  if (got != 21) std::printf("got %d, wanted 21\n", got);
  return got != 21;
}
