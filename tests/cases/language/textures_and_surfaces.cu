// Texture and surface objects.
#include "parts/expect.h"

__global__ void write(cudaSurfaceObject_t surface) {
  const int x = threadIdx.x, y = threadIdx.y;
  surf2Dwrite(make_float2(x, 10 * y), surface, x * sizeof(float2), y);
}

__global__ void read(cudaSurfaceObject_t surface, cudaTextureObject_t image,
                     cudaTextureObject_t line) {
  EXPECT(surf2Dread<float2>(surface, 2 * sizeof(float2), 3).y == 30);
  EXPECT(surf2Dread<float2>(surface, 800, 3, cudaBoundaryModeZero).y == 0);
  EXPECT(tex2D<float2>(image, 2.0f, 1.5f).x == 1.5f);
  EXPECT(tex2DLod<float2>(image, 0.5f, 2.5f, 0).y == 20);
  EXPECT(tex1Dfetch<uchar4>(line, 1).z == 7);
}

// The other shapes, which need only compile.
__global__ void sampleAll(cudaTextureObject_t texture, cudaSurfaceObject_t surface, float at) {
  const float2 slope = {at, at};
  const float sum =
      tex1D<float>(texture, at) + tex3D<short>(texture, at, at, at) +
      tex1DLayered<int2>(texture, at, 1).y + tex2DLayered<float>(texture, at, at, 1) +
      texCubemap<float>(texture, at, at, at) + texCubemapLayered<float>(texture, at, at, at, 1) +
      tex2Dgather<float4>(texture, at, at, 1).w + tex2DGrad<float>(texture, at, at, slope, slope) +
      surf1Dread<char>(surface, 0) + surf3Dread<int4>(surface, 0, 1, 2).w +
      surf2DLayeredread<ushort2>(surface, 0, 1, 2).x + surfCubemapread<float>(surface, 0, 1, 2);
  surf1Dwrite(sum, surface, 0);
  surf3Dwrite(make_uchar4(sum, 0, 0, 0), surface, 0, 1, 2, cudaBoundaryModeClamp);
  surf1DLayeredwrite(static_cast<long long>(sum), surface, 0, 1);
  surfCubemapLayeredwrite(sum, surface, 0, 1, 2);
}

int main() {
  cudaResourceDesc array = {}, linear = {};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float2>();
  array.resType = cudaResourceTypeArray;
  cudaMallocArray(&array.res.array.array, &format, 4, 4, cudaArraySurfaceLoadStore);
  const unsigned char bytes[] = {1, 2, 3, 4, 5, 6, 7, 8};
  linear.resType = cudaResourceTypeLinear;
  linear.res.linear.desc = cudaCreateChannelDesc<uchar4>();
  linear.res.linear.sizeInBytes = sizeof bytes;
  cudaMalloc(&linear.res.linear.devPtr, sizeof bytes);
  cudaMemcpy(linear.res.linear.devPtr, bytes, sizeof bytes, cudaMemcpyHostToDevice);

  cudaTextureDesc sampling = {};
  cudaSurfaceObject_t surface;
  cudaTextureObject_t image, line;
  cudaCreateSurfaceObject(&surface, &array);
  cudaCreateTextureObject(&line, &linear, &sampling, nullptr);
  sampling.filterMode = cudaFilterModeLinear;
  cudaCreateTextureObject(&image, &array, &sampling, nullptr);
  write<<<1, dim3(4, 4)>>>(surface);
  read<<<1, 1>>>(surface, image, line);
  return verdict();
}
