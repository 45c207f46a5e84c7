// Eigen's fixed-size matrices in a kernel give what they give on the host.
#include <Eigen/Dense>

__host__ __device__ float measure(float angle) {
  const Eigen::Matrix3f turn =
      Eigen::AngleAxisf(angle, Eigen::Vector3f::UnitZ()).toRotationMatrix();
  return (turn.inverse() * Eigen::Vector3f(3, 4, 12)).norm() + turn.determinant();
}

__global__ void run(float* out, float angle) { *out = measure(angle); }

int main() {
  float* out = nullptr;
  if (cudaMallocManaged(&out, sizeof *out) != cudaSuccess) return 2;
  run<<<1, 1>>>(out, 0.5f);
  return cudaDeviceSynchronize() != cudaSuccess || std::abs(*out - 14) > 1e-4f ||
         std::abs(measure(0.5f) - 14) > 1e-4f;
}
