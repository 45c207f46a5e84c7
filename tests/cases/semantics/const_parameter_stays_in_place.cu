// The address of a const parameter goes to an instruction that cannot read local memory, as that of
// a tensor map does. Libraries say __grid_constant__ to nvcc here, and nothing to clang.
// no-ptx: __local_depot
#include "../language/parts/expect.h"

#ifdef __clang__
#define GRID_CONSTANT
#else
#define GRID_CONSTANT __grid_constant__
#endif

struct alignas(64) Descriptor {
  long long words[16];
};

template <class Parameters>
__global__ void inspect(GRID_CONSTANT Parameters const parameters) {
  long long word;
  asm volatile("ld.b64 %0, [%1];"
               : "=l"(word)
               : "l"(reinterpret_cast<size_t>(parameters.words + 1)));
  EXPECT(word == 7 && __isGridConstant(&parameters));
}

int main() {
  inspect<<<1, 1>>>(Descriptor{{6, 7}});
  return verdict();
}
