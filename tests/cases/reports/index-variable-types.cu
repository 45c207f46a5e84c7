// threadIdx and blockIdx are of type uint3, blockDim and gridDim of type dim3: they can be copied
// with auto, unpacked, and passed to templates that are specialised on those types.
// Unmodified clang 22 gives each a private type of its own that cannot be copied, and refuses.
#include <cstdio>
#include <cstdlib>

static void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("got CUDA error %s, wanted none\n", cudaGetErrorName(status));
  std::exit(1);
}

template <class Vector>
struct Measure;
template <>
struct Measure<uint3> {
  __device__ static unsigned of(uint3 index) { return index.x + index.y + index.z; }
};
template <>
struct Measure<dim3> {
  __device__ static unsigned of(dim3 extent) { return extent.x * extent.y * extent.z; }
};

template <class Vector>
__device__ unsigned measure(const Vector& vector) {
  return Measure<Vector>::of(vector);
}

__device__ unsigned total;

__global__ void addMeasures() {
  auto shiftedBlock = blockIdx;
  shiftedBlock.x += 10;
  const auto [column, row, layer] = threadIdx;
  atomicAdd(&total, measure(shiftedBlock) + measure(blockDim) + column + row + layer);
}

int main() {
  addMeasures<<<2, dim3(2, 2)>>>();
  require(cudaGetLastError());
  unsigned got = 0;
  require(cudaMemcpyFromSymbol(&got, total, sizeof got));
  const unsigned wanted = 4 * (10 + 11) + 8 * 4 + 2 * (0 + 1 + 1 + 2);
  if (got == wanted) return 0;
  std::printf("got %u, wanted %u\n", got, wanted);
  return 1;
}
