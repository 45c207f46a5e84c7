// __builtin_memcpy and its kin take bytes, whatever the type of the pointer that they are given.
// no-ptx: (ld|st)\.global\.(v\d\.)?b(32|64)
#include <cstdio>

__global__ void shuffle(unsigned char* bytes) {
  __builtin_memcpy(reinterpret_cast<long long*>(bytes + 1), reinterpret_cast<int*>(bytes + 203), 8);
  int* words = reinterpret_cast<int*>(bytes + 9);
  __builtin_memcpy(words, &words[50], 100);
  __builtin_memset(words + 25, 7, 80);
}

int main() {
  unsigned char* bytes;
  cudaMallocManaged(&bytes, 512);
  for (int i = 0; i < 512; i++) bytes[i] = i;
  shuffle<<<1, 1>>>(bytes);
  if (cudaDeviceSynchronize() != cudaSuccess) return 2;
  int wrong = 0;
  for (int i = 1; i < 256; i++)
    wrong += bytes[i] != (i < 9 ? 202 + i : i < 109 ? (i + 200) % 256 : i < 189 ? 7 : i);
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
