// Types on which compilers, or the two sides of one, are most likely to disagree.
#pragma once

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <thrust/complex.h>
#include <thrust/pair.h>

#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cuda/std/array>
#include <cuda/std/optional>
#include <cuda/std/tuple>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>

// Shows both the size and the alignment of a type, in the places of the members around it.
#define HOLDS(name, ...) \
  struct Holds##name {   \
    char before;         \
    __VA_ARGS__ value;   \
    char after;          \
  }

// Scalars.
HOLDS(Bool, bool);
HOLDS(Long, long);
HOLDS(LongLong, long long);
HOLDS(Int128, __int128);
HOLDS(Size, std::size_t);
HOLDS(WideCharacter, wchar_t);
HOLDS(Character16, char16_t);
HOLDS(Character32, char32_t);
HOLDS(Double, double);
HOLDS(LongDouble, long double);
HOLDS(MaxAlign, std::max_align_t);
HOLDS(Pointer, void*);
HOLDS(NullPointer, std::nullptr_t);
HOLDS(FastInteger, std::int_fast16_t);

// CUDA's own.
HOLDS(Char3, char3);
HOLDS(Char4, char4);
HOLDS(Short2, short2);
HOLDS(Short3, short3);
HOLDS(Short4, ushort4);
HOLDS(Int2, int2);
HOLDS(Int3, int3);
HOLDS(Int4, uint4);
HOLDS(Long2, long2);
HOLDS(Long3, ulong3);
HOLDS(LongLong2, longlong2);
HOLDS(Float2, float2);
HOLDS(Float3, float3);
HOLDS(Float4, float4);
HOLDS(Double2, double2);
HOLDS(Double3, double3);
HOLDS(Dim3, dim3);
HOLDS(Half, __half);
HOLDS(Half2, __half2);
HOLDS(Bfloat, __nv_bfloat16);
HOLDS(Bfloat2, __nv_bfloat162);
HOLDS(Fp8, __nv_fp8_e4m3);
HOLDS(Fp8x4, __nv_fp8x4_e5m2);
HOLDS(CuComplex, cuFloatComplex);
HOLDS(CuDoubleComplex, cuDoubleComplex);
HOLDS(PitchedPointer, cudaPitchedPtr);
HOLDS(Texture, cudaTextureObject_t);

// Libraries.
HOLDS(ThrustComplex, thrust::complex<float>);
HOLDS(ThrustDoubleComplex, thrust::complex<double>);
HOLDS(ThrustPair, thrust::pair<char, double>);
HOLDS(CudaArray, cuda::std::array<short, 3>);
HOLDS(CudaOptional, cuda::std::optional<double>);
HOLDS(CudaTuple, cuda::std::tuple<char, double, short>);
HOLDS(StdArray, std::array<short, 3>);
HOLDS(StdAtomic, std::atomic<long long>);
HOLDS(StdBitset, std::bitset<70>);
HOLDS(StdComplex, std::complex<double>);
HOLDS(StdDuration, std::chrono::nanoseconds);
HOLDS(StdOptional, std::optional<int>);
HOLDS(StdPair, std::pair<char, double>);
HOLDS(StdStringView, std::string_view);
HOLDS(StdTuple, std::tuple<char, double, short>);
HOLDS(StdVariant, std::variant<char, double>);

// Enums.
enum Small { small = 1 };
enum Negative { negative = -1 };
enum Huge { huge = 1LL << 40 };
enum class Byte : unsigned char { one = 1 };
enum class Scoped { one = 1 };
enum __attribute__((packed)) Tight { tight = 300 };
HOLDS(SmallEnum, Small);
HOLDS(NegativeEnum, Negative);
HOLDS(HugeEnum, Huge);
HOLDS(ByteEnum, Byte);
HOLDS(ScopedEnum, Scoped);
HOLDS(PackedEnum, Tight);

// Bit-fields.
struct Bits {
  unsigned a : 3;
  unsigned b : 30;
  unsigned c : 1;
};
struct BitsOfMixedTypes {
  char a : 3;
  int b : 9;
  long long c : 40;
  bool d : 1;
  Byte e : 2;
};
struct BitsWithGaps {
  char a : 1;
  int : 0;
  char b : 1;
  short : 5;
  short c : 4;
};
struct __attribute__((packed)) PackedBits {
  char a : 3;
  int b : 30;
  long long c : 60;
};

// Packing and alignment.
struct __attribute__((packed)) Packed {
  char a;
  double b;
  short c;
};
struct PackedMember {
  char a;
  int b __attribute__((packed));
  short c;
};
struct alignas(64) Aligned {
  char a;
};
struct __align__(16) CudaAligned {
  float a, b, c;
};
struct AlignedMember {
  char a;
  alignas(32) char b;
  alignas(double) char c;
};
typedef int WideInt __attribute__((aligned(16)));
HOLDS(AlignedType, Aligned);
HOLDS(AlignedAlias, WideInt);
#pragma pack(push, 2)
struct PackedToTwo {
  char a;
  double b;
  int c : 20;
  int d : 20;
};
#pragma pack(1)
struct PackedAroundAligned {
  char a;
  float4 b;
};
#pragma pack(pop)

// Bases.
struct Empty {};
struct OtherEmpty {};
struct EmptyBase : Empty {
  int a;
};
struct TwoEmptyBases : Empty, OtherEmpty {
  int a;
};
struct EmptyBaseAndMember : Empty {
  Empty a;
  int b;
};
struct PlainBase {
  int a;
  char b;
};
struct AfterPlainBase : PlainBase {
  char c;
};
struct ConstructedBase {
  __host__ __device__ ConstructedBase() {}
  int a;
  char b;
};
struct InTailPadding : ConstructedBase {
  char c;
};
struct InitializedBase {
  int a = 1;
  char b;
};
struct AfterInitializedBase : InitializedBase {
  char c;
};
struct DefaultedBase {
  DefaultedBase() = default;
  int a;
  char b;
};
struct AfterDefaultedBase : DefaultedBase {
  char c;
};
class PrivateBase {
  int a;
  char b;
};
class AfterPrivateBase : PrivateBase {
  char c;
};
struct Polymorphic {
  __host__ __device__ virtual int get() const { return a; }
  char a;
};
struct TwoBases : PlainBase, Polymorphic {
  char c;
};
struct Left : virtual PlainBase {
  char left;
};
struct Right : virtual PlainBase {
  double right;
};
struct Diamond : Left, Right {
  char own;
};

// Overlap.
struct OverlapsEmpty {
  [[no_unique_address]] Empty a;
  int b;
};
struct OverlapsTwoAlike {
  [[no_unique_address]] Empty a;
  [[no_unique_address]] Empty b;
  char c;
};
struct OverlapsTailPadding {
  [[no_unique_address]] ConstructedBase a;
  char b;
};
union Union {
  char a[13];
  double b;
  int c : 7;
};
struct Anonymous {
  char tag;
  union {
    float real;
    struct {
      short low, high;
    };
  };
};

// Member pointers, references and arrays.
using DataPointer = int PlainBase::*;
using MethodPointer = int (Polymorphic::*)() const;
HOLDS(DataPointer, DataPointer);
HOLDS(MethodPointer, MethodPointer);
struct Refers {
  char a;
  const double& b;
};
struct Arrays {
  char a[3];
  float3 b[2][3];
  Packed c[2];
};
struct EndsOpen {
  char count;
  double values[0];
};

// Lambda captures. They have no names, so the type that holds the closure shows their extent.
inline auto captureValues(char a, double b, short c) {
  return [=] { return a + b + c; };
}
inline auto captureInOtherOrder(char a, double b, short c) {
  return [a, c, b] { return a + b + c; };
}
inline auto captureReferences(char& a, float4 b) {
  return [&a, b] { return a + b.x; };
}
inline auto captureNothing() {
  return [] { return 0; };
}
HOLDS(CapturedValues, decltype(captureValues(0, 0, 0)));
HOLDS(CapturedInOtherOrder, decltype(captureInOtherOrder(0, 0, 0)));
HOLDS(CapturedReferences, decltype(captureReferences(std::declval<char&>(), float4())));
HOLDS(CapturedNothing, decltype(captureNothing()));

// nvcc and GCC ignore the attribute here, and clang obeys it.
struct __attribute__((packed)) PackedArrayOfNonPod {
  char a;
  ConstructedBase b[2];
};
