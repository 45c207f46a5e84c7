// The host reaches variables that only a header's inline functions name, also when that header is
// precompiled.
// ptx: \.const [^;]*limits
// ptx: \.global [^;]*perType
#include "parts/settings.h"

#include "../language/parts/expect.h"

__global__ void inspect() { EXPECT(gain == 3); }

int main() {
  setGain(3);
  EXPECT(readLimit() == 20 && readPerType() == 5);
  inspect<<<1, 1>>>();
  return verdict();
}
