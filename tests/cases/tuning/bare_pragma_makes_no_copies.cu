// As with nvcc, `#pragma unroll` asks nothing of a loop of unknown length.
// ptx: bar\.sync
// no-ptx: (?s)bar\.sync.*bar\.sync
// build-only: the PTX says all
__global__ void rounds(int* values) {
  const int count = values[0];
#pragma unroll
  for (int i = 0; i < count; i++) {
    values[threadIdx.x] += values[i];
    __syncthreads();
  }
}

int main() {}
