// A member template of a dependent object is named without `template`, where only its instance can
// tell.
// ptx: \b42\b
// build-only: the PTX shows it
struct Scale {
  template <int factor>
  __device__ int operator()(int value) const {
    return factor * value;
  }
  template <int factor>
  __device__ int by(int value) const {
    return factor * value;
  }
};

struct User {
  template <class Functor>
  __device__ static int named(Functor functor) {
    return functor.by<2>(3);
  }
};

template <class Functor>
__device__ int called(const Functor* functor, int value) {
  return functor->operator()<7>(value);
}

__global__ void run(int* out) {
  const Scale scale{};
  *out = called(&scale, User::named(scale));
}

int main() {}
