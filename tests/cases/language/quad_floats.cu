// Arithmetic on 128-bit floats, which nvcc has from sm_100 on, is refused with a way round.
// flags: -arch=sm_100
// error: 128-bit floats.*nvcc
#include <crt/device_fp128_functions.h>

__global__ void takeRoot(__float128* value) { *value = __nv_fp128_sqrt(*value); }

int main() {}
