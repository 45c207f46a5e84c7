// A sum that a loop keeps in memory may be one of its own terms.
#include <cstdio>
#include <vector>

__host__ __device__ void accumulate(unsigned* sums, const unsigned* terms, int count) {
  for (int i = 0; i < count; i++) {
    sums[0] += terms[i];
    sums[1] += sums[0] ^ terms[i];
  }
}

__global__ void accumulateOnDevice(unsigned* sums, const unsigned* terms, int count) {
  accumulate(sums, terms, count);
}

int main() {
  constexpr int size = 64, firstTerm = 8;
  unsigned* device;
  cudaMalloc(&device, size * sizeof(unsigned));
  int wrong = 0;
  for (int count = 0; count < 36; count++) {
    for (int place = firstTerm - 3; place < firstTerm + count + 2; place++) {
      std::vector<unsigned> expected(size), got(size);
      for (int i = 0; i < size; i++) expected[i] = i * 2654435761u;
      cudaMemcpy(device, expected.data(), size * sizeof(unsigned), cudaMemcpyHostToDevice);
      accumulateOnDevice<<<1, 1>>>(device + place, device + firstTerm, count);
      cudaMemcpy(got.data(), device, size * sizeof(unsigned), cudaMemcpyDeviceToHost);
      accumulate(&expected[place], &expected[firstTerm], count);
      wrong += got != expected;
    }
  }
  printf("%d wrong\n", wrong);
  return wrong != 0;
}
