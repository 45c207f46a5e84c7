// A template reads a member of a class that is only declared so far, and is complete before the
// instantiation.
#include <cstdio>

struct Mesh;
template <class T>
struct Solver {
  const Mesh* mesh;
  __host__ __device__ T cells() const { return mesh->count; }
};
struct Mesh {
  int count;
};

int main() {
  Mesh m{12};
  long got = Solver<long>{&m}.cells();
  if (got != 12) std::printf("got %ld, wanted 12\n", got);
  return got != 12;
}
