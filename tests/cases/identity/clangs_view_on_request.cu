// These flags show source clang's CUDA. Only for reedcc.
// flags: -U__NVCC__ -D__CUDA__
#include <cuda/std/array>

#if defined(__NVCC__) || !defined(__CUDA__) || CUDA_VERSION != CUDART_VERSION || __GNUC__ != 4
#error "this is not the view of clang's CUDA"
#endif

int main() { return cuda::std::array<int, 2>{0, 1}[0]; }
