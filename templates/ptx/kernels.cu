// Compiled to PTX, which the driver turns into code for whichever GPU the program meets.

// Reverses the values, one for each thread of one block. extern "C" keeps the name as it is
// written.
extern "C" __global__ void reverse(int* values) {
  extern __shared__ int staged[];  // The launch gives its size.
  staged[threadIdx.x] = values[threadIdx.x];
  __syncthreads();
  values[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}
