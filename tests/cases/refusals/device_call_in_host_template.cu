// Nor can a template, an inline function or an implicit constructor that runs on the host.
// error: calling .*__device__ function.*operator\(\).* from .*__host__ function.*apply
// error: calling .*__device__ function.*Part::Part
struct Part {
  __device__ Part() {}
};
struct Whole {
  Part part;
};
struct Answer {
  __device__ int operator()() const { return 42; }
};

template <class Function>
int apply(Function function) {
  Whole whole;
  return function();
}

int main() { return apply(Answer{}); }
