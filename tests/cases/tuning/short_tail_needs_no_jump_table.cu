// The last iterations of an unrolled loop are reached by plain branches.
// no-ptx: brx\.idx
// build-only: the PTX says all
__global__ void addUp(const float* in, float* out, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++) sum += in[threadIdx.x * count + i];
  out[threadIdx.x] = sum;
}

int main() {}
