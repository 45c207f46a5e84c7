// Arithmetic on two floats at once, from sm_100 on.
// flags: -arch=sm_100
// ptx: fma\.rm\.f32x2
// build-only: needs a GPU of sm_100 or later
__global__ void combine(float2* values) {
  values[0] =
      __ffma2_rd(__fadd2_rn(values[0], values[1]), __fmul2_rz(values[1], values[2]), values[3]);
}

int main() {}
