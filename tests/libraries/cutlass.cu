// CUTLASS keeps its instructions for Blackwell from clang's CUDA, and spells #pragma in macros.
#include <cutlass/array.h>

#include <cute/arch/tmem_allocator_sm100.hpp>

__global__ void reserve(cutlass::Array<float, 8>* values) {
  __shared__ uint32_t address;
  cute::TMEM::Allocator1Sm().allocate(128, &address);
  values->fill(address);
}
