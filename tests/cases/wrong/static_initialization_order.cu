// With nvcc, inline variables are initialised in the order of the source, after the ordinary
// globals above them.
#include <cstdio>
#include <string>

const std::string dataFolder = "/srv/data";
inline const std::string meshPath = dataFolder + "/mesh.bin";

int main() {
  const long long got = meshPath.size();
  if (got == 18) return 0;
  std::printf("got %lld, wanted 18\n", got);
  return 1;
}
