// An assignment that guards against itself compares the address of a kernel's parameter.
// ptx: cvta\.(param|local)
#include <cstdio>

struct Handle {
  int value = 0, copies = 0;
  Handle() = default;
  Handle(const Handle&) = default;
  __device__ Handle& operator=(const Handle& other) {
    if (&other == this) return *this;
    value = other.value;
    copies = other.copies + 1;
    return *this;
  }
};

struct Fill {
  Handle* targets;
  int count;
  Handle source;
};

__global__ void fillFromConst(const Fill fill) {
  for (int index = threadIdx.x; index < fill.count; index += blockDim.x)
    fill.targets[index] = fill.source;
}

__global__ void fillFromCopy(Fill fill) { fill.targets[fill.count] = fill.source; }

int main() {
  Fill fill = {nullptr, 40};
  fill.source.value = 7;
  if (cudaMallocManaged(&fill.targets, 41 * sizeof(Handle)) != cudaSuccess) return 1;
  fillFromConst<<<1, 32>>>(fill);
  fillFromCopy<<<1, 1>>>(fill);
  cudaDeviceSynchronize();
  for (int index = 0; index <= fill.count; ++index) {
    const Handle& target = fill.targets[index];
    if (target.value == 7 && target.copies == 1) continue;
    std::printf("element %d: got %d and %d, wanted 7 and 1\n", index, target.value, target.copies);
    return 1;
  }
}
