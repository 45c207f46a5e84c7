// A class template for the host alone is instantiated explicitly. In C++20 its implicit virtual
// destructor must not go to the GPU, where the destructor of its elements is missing.
// flags: -std=c++20
#include <cstdio>
#include <vector>

static int closed;
struct File {
  ~File();
};
File::~File() { ++closed; }

struct Stage {
  virtual ~Stage() = default;
};
template <class T>
struct Reader : Stage {
  std::vector<File> files;
};
template struct Reader<float>;

static int useReader() {
  Reader<float>* reader = new Reader<float>;
  reader->files = std::vector<File>(3);
  delete static_cast<Stage*>(reader);
  return closed;
}

int main() {
  const long long got = useReader();
  if (got == 3) return 0;
  std::printf("got %lld, wanted 3\n", got);
  return 1;
}
