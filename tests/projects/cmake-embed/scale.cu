extern "C" __global__ void scale(int* values) { values[threadIdx.x] = FACTOR * threadIdx.x; }
