// Neighbouring elements at the very start of an array are loaded together in an aligned launch.
// ptx: ld\.global\.nc\.v4
// build-only: the PTX says all
__global__ void weigh(const float* __restrict__ weights, float* __restrict__ x) {
  float value = x[threadIdx.x];
  for (int i = 0; i < 8; i++) value = value * value + weights[i];
  x[threadIdx.x] = value;
}

int main() {}
