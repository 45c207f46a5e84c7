// Gives the mock driver a cubin with these symbols. What a launch does, each test says.
__device__ int counters[4];

__global__ void scale(float* out, const float* in) { out[0] = in[0]; }
__global__ void shift(float* out, const float* in) { out[0] = in[0]; }
__global__ void count(int* out, int n) { out[0] = counters[0] += n; }
__global__ void opaque(void* out) {}
