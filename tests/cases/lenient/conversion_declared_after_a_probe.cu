// An operator is tried on a class while it is being defined. Its later conversion still counts.
// ptx: \[result\], 7;
template <class Operand>
auto canAdd(Operand* operand) -> decltype(*operand + 1, 0);
char canAdd(...);

struct Base {};

struct Number : Base {
  char probe[sizeof(canAdd(static_cast<Number*>(nullptr)))];
  __host__ __device__ operator int() const { return 7; }
};

__host__ __device__ int valueOf(int value) { return value; }
__host__ __device__ int valueOf(...) { return 0; }

__managed__ int result;
__global__ void convert() { result = valueOf(Number{}); }

int main() {
  convert<<<1, 1>>>();
  cudaDeviceSynchronize();
  return result == 7 && valueOf(Number{}) == 7 ? 0 : 1;
}
