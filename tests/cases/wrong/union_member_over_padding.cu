// A tagged union that a device function returns must keep every byte of its active member, also
// those that are padding in another member.
// ptx: 0f3F800000
#include <cstdio>

struct Sphere {
  int material;
  double radius;
};
struct Box {
  float width, height, depth;
};
struct Shape {
  bool is_box;
  union {
    Sphere sphere;
    Box box;
  };
};

__device__ float result;

__device__ Shape make_box(float side) {
  Shape shape;
  shape.is_box = true;
  shape.box = Box{side, side + 1, side + 2};
  return shape;
}

__global__ void volume(float side) {
  const Shape shape = make_box(side);
  result = shape.is_box ? shape.box.width * shape.box.height * shape.box.depth : 0;
}

int main() {
  volume<<<1, 1>>>(2);
  float got = 0;
  cudaMemcpyFromSymbol(&got, result, sizeof got);
  const cudaError_t status = cudaGetLastError();
  std::printf("got %g, wanted 24 (%s)\n", got, cudaGetErrorName(status));
  return status == cudaSuccess && got == 24 ? 0 : 1;
}
