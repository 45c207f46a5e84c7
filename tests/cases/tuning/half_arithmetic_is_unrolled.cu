// Conversions from half are inline assembly, which must not keep their loop from being unrolled.
// ptx: (?s)(cvt\.f32\.f16.*){8}
// build-only: the PTX says all
#include <cuda_fp16.h>

__global__ void total(const half* in, float* out, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++) sum += __half2float(in[i]);
  *out = sum;
}

int main() {}
