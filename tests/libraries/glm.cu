// GLM's vectors and matrices in a kernel.
#include <cuda.h>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

__global__ void run(float* out, float step) {
  const glm::mat4 shift = glm::translate(glm::mat4(1), glm::vec3(step, 0, 0));
  *out = glm::length(glm::vec3(shift * glm::vec4(0, 4, 0, 1)));
}

int main() {
  float* out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 2;
  run<<<1, 1>>>(out, 3);
  return cudaDeviceSynchronize() != cudaSuccess || *out != 5;
}
