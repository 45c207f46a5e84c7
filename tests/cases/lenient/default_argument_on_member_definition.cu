// The definition of a class template's member adds a default argument that the declaration lacks.
#include <cstdio>

template <class T>
struct Ramp {
  T at(T x, T slope);
};
template <class T>
T Ramp<T>::at(T x, T slope = 2) {
  return x * slope;
}

int main() {
  int got = Ramp<int>().at(3, 5);
  if (got != 15) std::printf("got %d, wanted 15\n", got);
  return got != 15;
}
