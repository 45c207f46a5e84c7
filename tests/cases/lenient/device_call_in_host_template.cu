// A host template may hold a call of a __device__ function that it never makes.
// warning: calling .*__device__ function.*operator\(\).* from .*__host__ function.*apply
struct Answer {
  __device__ int operator()() const { return 42; }
};

template <class Function>
int apply(Function function, bool isOnGpu) {
  return isOnGpu ? function() : 0;
}

int main(int count, char**) { return apply(Answer{}, count > 1); }
