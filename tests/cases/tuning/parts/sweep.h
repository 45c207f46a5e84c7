// Runs Body::run(a, b, n, k) in one GPU thread and on the host, for many lengths n, strides k and
// placings of a and b in one buffer: aligned or not, apart or overlapping. The two must agree.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>

// With its bound, no count of registers takes the tuning away from it.
template <class Body, class A, class B>
__global__ void __launch_bounds__(32) runOnce(A* a, B* b, int n, int k, uint64_t* result) {
  *result = Body::run(a, b, n, k);
}

// Indices may go from -1024 to 1024.
template <class Body, class A = uint32_t, class B = uint32_t>
bool sweep(const char* name) {
  constexpr int middle = 8192, apart = 2048, size = 2 * middle + 2 * apart;
  struct alignas(16) Memory {
    uint8_t bytes[size];
    uint64_t result;
  };
  static Memory start, got, wanted;
  uint32_t random = 1;
  for (uint8_t& byte : start.bytes) byte = (random = random * 1664525 + 1013904223) >> 24;
  Memory* device;
  if (cudaMalloc(&device, sizeof(Memory)) != cudaSuccess) return false;

  for (int trial = 0; trial < 600; trial++) {
    const auto below = [&](int limit) {
      return ((random = random * 1664525 + 1013904223) >> 8) % limit;
    };
    const int n = trial % 40, k = below(2) ? 4 : 1 + below(8);
    const int atA = middle + (below(2) ? 0 : below(9) * sizeof(A));
    const int atB = middle + (below(2) ? apart : 0) + (below(2) ? 0 : below(20) * sizeof(B));
    wanted = start;
    wanted.result = Body::run((A*)(wanted.bytes + atA), (B*)(wanted.bytes + atB), n, k);
    cudaMemcpy(device, &start, sizeof(Memory), cudaMemcpyHostToDevice);
    runOnce<Body>
        <<<1, 1>>>((A*)(device->bytes + atA), (B*)(device->bytes + atB), n, k, &device->result);
    const cudaError_t status = cudaMemcpy(&got, device, sizeof(Memory), cudaMemcpyDeviceToHost);
    if (status != cudaSuccess || std::memcmp(&got, &wanted, sizeof(Memory)) != 0) {
      std::printf("%s differs from the host with n=%d k=%d a=%d b=%d (%s)\n", name, n, k, atA, atB,
                  cudaGetErrorName(status));
      return false;
    }
  }
  return cudaFree(device) == cudaSuccess;
}
