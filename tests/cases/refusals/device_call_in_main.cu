// Host code cannot call a __device__ function.
// error: calling .*__device__ function.*answer.* from .*__host__ function.*main
__device__ int answer() { return 42; }

int main() { return answer(); }
