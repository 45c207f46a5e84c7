// A large class is copied and cleared as widely as it is aligned, and no further.
// no-ptx: (ld|st)\.\w+\.b8
#include <cstdio>
#include <cstring>

template <class Element, int count>
struct Block {
  Element elements[count];
};

// Blocks 1 to 4 come from a parameter, global memory and shared memory, and are cleared.
template <class Whole>
__global__ void spread(Whole* blocks, Whole given, int first) {
  __shared__ Whole staged;
  blocks[1] = given;
  blocks[2] = blocks[first];
  staged = blocks[first];
  __syncthreads();
  blocks[3] = staged;
  blocks[4] = {};
}

template <class Element, int count>
int wrongBytes() {
  using Whole = Block<Element, count>;
  Whole* blocks;
  cudaMallocManaged(&blocks, 6 * sizeof(Whole));
  auto* bytes = reinterpret_cast<unsigned char*>(blocks);
  for (size_t i = 0; i < 6 * sizeof(Whole); i++) bytes[i] = 1 + i % 251;
  Whole wanted[6];
  memcpy(wanted, blocks, sizeof wanted);
  spread<<<1, 1>>>(blocks, blocks[5], 0);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  wanted[1] = wanted[5];
  wanted[2] = wanted[3] = wanted[0];
  wanted[4] = {};
  return memcmp(wanted, blocks, sizeof wanted) != 0;
}

int main() {
  const int wrong = wrongBytes<short, 33>() + wrongBytes<short, 301>() + wrongBytes<int, 29>() +
                    wrongBytes<int, 32>() + wrongBytes<int, 129>() + wrongBytes<long long, 9>() +
                    wrongBytes<long long, 200>() + wrongBytes<int4, 17>() + wrongBytes<int4, 101>();
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
