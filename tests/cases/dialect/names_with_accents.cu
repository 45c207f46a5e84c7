// Names beyond ASCII reach the GPU in nvcc's spelling, and the host still finds what they name.
// ptx: \.entry _Z4fillI15Gr_u00f6_u00dfeLi4EEvPT_
// ptx: _u00e4hler
#include <cstring>

#include "../language/parts/expect.h"

struct Größe {
  int länge;
};

template <class T, int count>
__global__ void fill(T* out) {
  __shared__ int stück[count];
  static int zähler;
  stück[threadIdx.x] = atomicAdd(&zähler, 1);
  __syncthreads();
  out->länge = stück[0] + stück[1] + stück[2] + stück[3];
}

// nvcc refuses accents in the names of kernels and of variables outside functions.
#ifdef __REEDCC__
__device__ int höhe;
__managed__ int ядро;
static __global__ void übertrage() { ядро = höhe + 1; }

static void useNamedEntities() {
  const int height = 41;
  cudaMemcpyToSymbol(höhe, &height, sizeof height);
  übertrage<<<1, 1>>>();
  cudaDeviceSynchronize();
  EXPECT(ядро == 42);
  const char* volatile literal = "höhe";
  EXPECT(std::strlen(literal) == 5);
}
#else
static void useNamedEntities() {}
#endif

int main() {
  Größe* size;
  if (cudaMallocManaged(&size, sizeof *size) != cudaSuccess) return verdict();
  fill<Größe, 4><<<1, 4>>>(size);
  cudaDeviceSynchronize();
  EXPECT(size->länge == 6);
  useNamedEntities();
  return verdict();
}
