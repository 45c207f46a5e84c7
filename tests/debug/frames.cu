// A program to stop in. session.gdb names its lines.
#include <cstdio>

struct Body {
  float position[3];
  int id;
  double mass;
};

struct Table {
  int entries[200];
};

__constant__ float gravity[2] = {9.5f, 1.25f};
__device__ int visits = 41;

__device__ int lookUp(Table table, int key) {
  int found = table.entries[key];
  return found + key;
}

__device__ float weigh(Body body, const float& factor, int* marks) {
  Table table = {{3, 4, 5}};
  float weight = body.mass * gravity[0];
  weight *= factor;
  marks[1] = lookUp(table, 2) + body.id;
  return weight + marks[0] * factor;
}

__device__ Body heavier(const Body& body, bool twice, short step) {
  Body result = body;
  result.mass += twice ? 2 * step : step;
  return result;
}

template <class Function>
__device__ float apply(Function function, int argument) {
  float result = function(argument);
  return result + argument;
}

__device__ float length(float4 vector, int scale) {
  float4 squares = {vector.x * vector.x, vector.y * vector.y, 0, 0};
  float sum = squares.x + squares.y;
  return sum * scale;
}

__global__ void simulate(float* out, Body first, int count) {
  __shared__ int tile[4];
  extern __shared__ float scratch[];
  int index = threadIdx.x;
  int marks[3] = {7, 8, 9};
  float factor = 0.5f;
  tile[index] = 10 + index;
  scratch[index] = 0.25f * index;
  __syncthreads();
  Body body = heavier(first, true, 3);
  float weight = weigh(body, factor, marks);
  auto add = [count, &weight](int more) {
    float sum = weight + count;
    return sum + more;
  };
  out[index] = apply(add, tile[3]) + visits + scratch[1];
  out[index] += length(float4{3, 4, 0, 0}, 2);
  if (count < 0) out[1 << 28] = 0;
}

int main(int count, char**) {
  float *out, result = 0;
  cudaMalloc(&out, 4 * sizeof(float));
  simulate<<<1, 4, 4 * sizeof(float)>>>(out, Body{{1, 2, 3}, 17, 2.0}, count > 1 ? -1 : 5);
  cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
  std::printf("%g\n", result);
}
