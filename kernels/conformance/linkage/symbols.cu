// Kernels and variables whose names, parameters and sizes must be those that nvcc gives them.
#include <cuda_fp16.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

struct Empty {};
struct Mixed {
  char a;
  double b;
  short c;
};
struct Odd {
  char a[3];
};
struct alignas(32) Aligned {
  int a;
};
struct __attribute__((packed)) Packed {
  char a;
  long long b;
};
struct Large {
  int values[900];
};
struct Copied {
  __host__ __device__ Copied(const Copied& other) : a(other.a) {}
  int a;
};
struct Bits {
  unsigned a : 3;
  unsigned long long b : 40;
};
union Either {
  float a;
  char b[6];
};
enum Plain { plain };
enum class Narrow : std::uint8_t { narrow };
template <class Element, int count>
struct Vector {
  Element values[count];
};

__global__ void nothing() {}
__global__ void integers(char, short, int, long, long long, bool, unsigned char) {}
__global__ void characters(wchar_t, char16_t, signed char, char32_t) {}
__global__ void reals(float, double, float) {}
__global__ void wide(char, __int128, char) {}
__global__ void pointers(char, const float* __restrict__, void**, int (*)(int), std::nullptr_t) {}
__global__ void memberPointers(char, double Mixed::*) {}
__global__ void enums(Narrow, Plain, Narrow) {}
__global__ void vectors(char, char3, short2, float3, float4, char, double2, dim3) {}
__global__ void halves(char, __half, char, __half2) {}
__global__ void empties(Empty, Empty, int, Empty) {}
__global__ void structs(char, Mixed, Odd, Odd, Bits, Either) {}
__global__ void aligned(char, Aligned, char) {}
__global__ void packed(char, Packed, int) {}
__global__ void large(char, Large) {}
__global__ void copied(char, Copied, char) {}
__global__ void constant(char, const __grid_constant__ Mixed) {}
__global__ void library(std::pair<char, double>, std::size_t, cudaTextureObject_t) {}
__global__ void overloaded(int) {}
__global__ void overloaded(float) {}
extern "C" __global__ void unmangled(char, double) {}

namespace outer {
inline namespace v2 {
__global__ void nested(Mixed*, Mixed) {}
__device__ short nestedVariable;
}  // namespace v2
}  // namespace outer

template <class Element, int count>
__global__ void sized(Vector<Element, count>, Element) {}
template __global__ void sized(Vector<char, 5>, char);
template __global__ void sized(Vector<double, 3>, double);

template <class... Arguments>
__global__ void variadic(Arguments...) {}
template __global__ void variadic(char, Mixed, short);

template <class Number, std::enable_if_t<std::is_integral<Number>::value, int> = 0>
__global__ void constrained(Number) {}
template __global__ void constrained(long);

template <class Number>
__global__ void deduced(Number, decltype(Number() + 1), typename std::make_unsigned<Number>::type) {
}
template __global__ void deduced<short>(short, int, unsigned short);

template <auto value, Narrow choice, template <class, int> class Container>
__global__ void valued(Container<int, 2>) {}
template __global__ void valued<-3L, Narrow::narrow, Vector>(Vector<int, 2>);

__device__ char flag;
__device__ int initialized = 7;
__device__ Mixed mixed = {1, 2.5, 3};
__device__ Aligned alignedVariable;
__device__ Packed packedVariable = {1, 2};
__device__ Bits bits = {5, 0x123456789};
__device__ float4 vectorArray[3];
__constant__ double table[4] = {1, -2, 0.1, 1e300};
__constant__ Odd odd = {{1, 2, 3}};
__managed__ long long managed;
template <class Number>
__device__ Number perType;
const void* perTypeOnHost = &perType<short>;

__global__ void useVariables(double* sum) {
  *sum = flag + initialized + mixed.b + alignedVariable.a + packedVariable.b + bits.a +
         vectorArray[1].x + table[threadIdx.x] + odd.a[threadIdx.x] + managed + perType<short> +
         outer::nestedVariable;
}
