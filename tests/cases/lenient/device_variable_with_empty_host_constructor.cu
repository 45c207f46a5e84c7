// A __constant__ variable may be of a class whose empty constructor has no __device__; nothing is
// called.
#include <cstdio>

__device__ int result;

struct Camera {
  Camera() {}
  int width, height;
};

__constant__ Camera camera;

__global__ void area() { result = camera.width * camera.height; }

int main() {
  Camera mine;
  mine.width = 8;
  mine.height = 6;
  cudaMemcpyToSymbol(camera, &mine, sizeof mine);
  area<<<1, 1>>>();
  int got = 0;
  cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess) status = cudaMemcpyFromSymbol(&got, result, sizeof got);
  if (status == cudaSuccess && got == 48) return 0;
  std::printf("got %d (%s), wanted 48\n", got, cudaGetErrorName(status));
  return 1;
}
