// Variables in each memory space, the predicates that tell them apart, and address conversions.
// no-ptx: __const_\$.*inLocal
#include "parts/expect.h"

__device__ int inGlobal = 1;
__constant__ int inConstant[2] = {2, 3};
template <class T>
__device__ T perType = 4;
extern __shared__ int dynamicShared[];

struct Settings {
  int values[4];
};

__global__ void inspect(const __grid_constant__ Settings settings,
                        const __grid_constant__ bool flag, int* const __grid_constant__ nothing,
                        int index) {
  __shared__ __align__(64) int inShared;
  static int perProgram = 5;
  int inLocal[2] = {6, 7};
  inShared = 8;
  dynamicShared[1] = 9;
  EXPECT(inGlobal + inConstant[index] + perType<short> + perProgram + inLocal[index] == 20);
  EXPECT(__isGlobal(&inGlobal) && !__isGlobal(&inShared));
  EXPECT(__isShared(&inShared) && __isShared(dynamicShared) && !__isShared(inLocal));
  EXPECT(__isConstant(inConstant) && __isLocal(inLocal));
  EXPECT(__isGridConstant(&settings) && !__isGridConstant(&inGlobal));
  EXPECT(__isGridConstant(&flag) && flag && __isGridConstant(&nothing) && !nothing);
  EXPECT(settings.values[index] == 11 && dynamicShared[index] == 9);
  EXPECT(__cvta_generic_to_shared(&inShared) % 64 == 0);
  EXPECT(*static_cast<int*>(__cvta_shared_to_generic(__cvta_generic_to_shared(&inShared))) == 8);
  EXPECT(*static_cast<int*>(__cvta_global_to_generic(__cvta_generic_to_global(&inGlobal))) == 1);
  EXPECT(*static_cast<int*>(__cvta_constant_to_generic(__cvta_generic_to_constant(inConstant))) ==
         2);
  EXPECT(*static_cast<int*>(__cvta_local_to_generic(__cvta_generic_to_local(inLocal))) == 6);
}

int main() {
  inspect<<<1, 1, 8>>>({{10, 11, 12, 13}}, true, nullptr, 1);
  return verdict();
}
