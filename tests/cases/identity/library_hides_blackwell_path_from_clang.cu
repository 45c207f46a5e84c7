// A library keeps its sm_100 instructions from clang, and leaves a trap in their place. The build
// says nothing. It stands for CUTLASS 4.7, whose sm_100 GEMM builds with no tcgen05 instruction in
// it.
// flags: -arch=sm_100a
// ptx: tcgen05\.fence
// no-ptx: trap;
// build-only: needs a Blackwell GPU
#if defined(__clang__) && defined(__CUDA__)
#define TILES_BUILT_BY_CLANG 1
#endif

__global__ void order() {
#if !TILES_BUILT_BY_CLANG && defined(__CUDA_ARCH_FEAT_SM100_ALL)
  asm volatile("tcgen05.fence::before_thread_sync;");
#else
  __trap();
#endif
}

int main() {
  order<<<1, 32>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}
