__device__ int cube(int x) { return x * x * x; }
