// What the host gets from its C and compiler libraries, the GPU gets too, with the same results.
// Only for reedcc: nvcc builds it, and its kernel leaves the results zero.
// flags: --expt-relaxed-constexpr
// no-ptx: \.extern
#include <cstdio>
#include <string_view>

struct Results {
  double reals[4];
  __int128 wholes[3];
  long numbers[4];
};

__host__ __device__ Results compute(__int128 wide, double real, const char* text) {
  const std::string_view view(text);
  return {{double(wide), double(-wide), float(wide), double(static_cast<unsigned __int128>(-wide))},
          {__int128(real), __int128(float(-real)), wide / 1000003 % wide},
          {long(view.size()), long(view.find(text[4])), view.compare(text + 1) < 0, view == text}};
}

__device__ char word[] = "abcdefe";
__device__ Results results;
__global__ void run(__int128 wide, double real) { results = compute(wide, real, word); }

int main() {
  // Its last bit decides the rounding.
  const __int128 wide = (__int128(1) << 100) + (__int128(1) << 47) + 1;
  run<<<1, 1>>>(wide, 0x1.23456789abcdep+90);
  Results got{};
  const Results wanted = compute(wide, 0x1.23456789abcdep+90, "abcdefe");
  if (cudaMemcpyFromSymbol(&got, results, sizeof got) != cudaSuccess) return 2;
  const bool differs = memcmp(&got, &wanted, sizeof got) != 0;
  if (differs)
    std::printf("got %a, wanted %a, or a later value differs\n", got.reals[0], wanted.reals[0]);
  return differs;
}
