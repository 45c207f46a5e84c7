// A large loop with a barrier gets two copies, and one for an odd count, if its rounds alternate.
// ptx: (?s)(bar\.sync.*){4}
#include <cstdio>

constexpr int kCells = 64;

__host__ __device__ inline void update(unsigned* cells, int thread, int round) {
  const int at = 2 * thread + (round & 1);
  unsigned sum = cells[(at + 1) % kCells] * 3 + cells[(at + kCells - 1) % kCells];
  for (int i = 0; i < 8; i++) sum = (sum ^ sum >> 7) * 2654435761u + round;
  cells[at] += sum;
}

__global__ void relax(unsigned* all, int first, int rounds) {
  __shared__ unsigned cells[kCells];
  for (int i = threadIdx.x; i < kCells; i += kCells / 2) cells[i] = all[i];
  __syncthreads();
  for (int round = 0; round < rounds; round++) {
    update(cells, threadIdx.x, first + round);
    __syncthreads();
  }
  for (int i = threadIdx.x; i < kCells; i += kCells / 2) all[i] = cells[i];
}

int main() {
  unsigned *got, wanted[kCells];
  if (cudaMallocManaged(&got, sizeof wanted) != cudaSuccess) return 1;
  int wrong = 0;
  for (int trial = 0; trial < 21; trial++) {
    const int first = trial % 3, rounds = trial / 3;
    for (int i = 0; i < kCells; i++) got[i] = wanted[i] = i;
    for (int round = 0; round < rounds; round++)
      for (int thread = 0; thread < kCells / 2; thread++) update(wanted, thread, first + round);
    relax<<<1, kCells / 2>>>(got, first, rounds);
    cudaDeviceSynchronize();
    for (int i = 0; i < kCells; i++) wrong += got[i] != wanted[i];
  }
  std::printf("%d wrong\n", wrong);
  return wrong != 0;
}
