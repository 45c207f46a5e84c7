// Structs that cross from host to device by value: as arguments, in arrays and in variables.
#include <cuda_fp16.h>

#include "harness.cuh"

// Each type has `fill`, which the host calls, and `digest`, which the device calls on the result.
struct Padded {
  char a;
  double b;
  short c;
  void fill(u64 seed) { a = char(seed), b = double(seed >> 20), c = short(seed >> 8); }
  __device__ u64 digest() const { return a + 3 * u64(b) + 5 * c; }
};

struct __attribute__((packed)) Packed {
  char a;
  u64 b;
  short c;
  void fill(u64 seed) { a = char(seed), b = seed * 3, c = short(seed >> 8); }
  __device__ u64 digest() const { return a + 3 * b + 5 * c; }
};

struct Bits {
  char a : 3;
  int b : 13;
  u64 c : 41;
  bool d : 1;
  void fill(u64 seed) { a = char(seed), b = int(seed >> 3), c = seed >> 16, d = seed >> 63; }
  __device__ u64 digest() const { return a + 3 * b + 5 * u64(c) + 7 * d; }
};

struct Vectors {
  char3 a;
  int4 b;
  __half2 c;
  alignas(32) char d;
  void fill(u64 seed) {
    a = make_char3(1, 2, char(seed));
    b = make_int4(3, 4, 5, int(seed >> 8));
    c = __floats2half2_rn(6, float(seed % 100));
    d = char(seed >> 40);
  }
  __device__ u64 digest() const { return a.z + 3LL * b.w + 5 * u64(__high2float(c)) + 7 * d; }
};

struct Empty {};
struct Base : Empty {
  Base() = default;
  __host__ __device__ Base(const Base& other) : Empty(), a(other.a), b(other.b) {}
  int a = 0;
  char b = 0;
};
struct Derived : Base {
  char c;
  [[no_unique_address]] Empty d;
  enum Kind { first, last = 200 } e;
  void fill(u64 seed) { a = int(seed), b = char(seed >> 32), c = char(seed >> 40), e = last; }
  __device__ u64 digest() const { return u64(a) + 3 * b + 5 * c + 7 * e; }
};

struct Table {
  u16 values[200];
  void fill(u64 seed) {
    for (u16& value : values) value = u16(seed = scramble(seed));
  }
  __device__ u64 digest() const { return values[threadIdx.x % 200]; }
};

struct Selects {
  int a, b;
  int Selects::* chosen;
  long c;
  wchar_t d;
  void fill(u64 seed) {
    a = int(seed), b = int(seed >> 32), c = short(seed), d = wchar_t(seed % 1000);
    chosen = seed % 2 ? &Selects::a : &Selects::b;
  }
  __device__ u64 digest() const { return u64(this->*chosen) + 3 * c + 5 * d; }
};

template <class Value>
__device__ __noinline__ Value passAlong(char, Value value) {
  return value;
}

__constant__ uint4 constantBytes[32];

template <class Value>
__global__ void digestAll(char before, Value argument, short after, const Value* array, u64* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  Value constant;
  memcpy(static_cast<void*>(&constant), constantBytes, sizeof constant);
  out[i] = before + 3 * argument.digest() + 5 * after + 7 * array[i].digest() +
           11 * passAlong(before, array[i ^ 1]).digest() + 13 * constant.digest();
}

template <class Value>
void runStruct(const char* name) {
  std::vector<Value> values(valueCount);
  for (unsigned index = 0; index < valueCount; ++index) values[index].fill(scramble(index));
  check(cudaMemcpyToSymbol(constantBytes, &values[1], sizeof(Value)));
  u64* out = zeroedOutput<u64>();
  digestAll<<<valueCount / blockSize, blockSize>>>(char(3), values[2], short(5), upload(values),
                                                   out);
  record(name, download(out));
}

template <class Function>
__global__ void apply(Function function, u64* out) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = function(i);
}

void runLambda() {
  Padded padded;
  padded.fill(scramble(1));
  const char small = 9;
  float4 vector = {1, 2, 3, 4};
  u64* out = zeroedOutput<u64>();
  apply<<<valueCount / blockSize, blockSize>>>(
      [small, vector, padded] __device__(unsigned i) {
        return small + i * u64(vector.w) + padded.digest();
      },
      out);
  record("lambda_captures", download(out));
}

CASE(structs) {
  runStruct<Padded>("padded_struct");
  runStruct<Packed>("packed_struct");
  runStruct<Bits>("bit_fields");
  runStruct<Vectors>("aligned_vectors");
  runStruct<Derived>("bases_and_tail_padding");
  runStruct<Table>("large_struct");
  runStruct<Selects>("member_pointer");
  runLambda();
}
