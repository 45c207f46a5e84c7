// Inline variables, static members and ordinary globals are initialized in the order of the source,
// and the instances of templates after them.
#include <cstdio>
#include <string>

static int counter = 0;
int next() { return ++counter; }

int first = next();
static const int derived = first * 10;
inline int second = derived + next();
namespace space {
struct Holder {
  static inline int third = second * 10 + next();
};
const std::string text = std::to_string(Holder::third);
}  // namespace space
template <class T>
inline const std::string instance = space::text + "!";
inline int plain = first + 1;
int last = next();

int main() {
  if (instance<int> == "123!" && plain == 2 && last == 4) return 0;
  std::printf("got %s, %d and %d\n", instance<int>.c_str(), plain, last);
  return 1;
}
