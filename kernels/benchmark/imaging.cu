// Work on images and signals, with filters in constant memory and unsigned indices.
#include "benchmark.h"

__constant__ float filterTaps[15 * 15];

static void setTaps(Buffers& buffers) {
  float* taps = buffers.reals(15 * 15);
  cudaMemcpyToSymbolAsync(filterTaps, taps, sizeof filterTaps, 0, cudaMemcpyDeviceToDevice);
}

namespace convolution_constant {
__global__ void kernel(const float* image, float* out, int width, int height, int taps) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x + taps > width || y + taps > height) return;
  float sum = 0;
  for (int i = 0; i < taps; i++)
    for (int j = 0; j < taps; j++) sum += image[(y + i) * width + x + j] * filterTaps[i * taps + j];
  out[y * width + x] = sum;
}
void run(Buffers& buffers) {
  const int n = 2048;
  setTaps(buffers);
  float* image = buffers.reals(n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(image, buffers.floatsOut(n * n), n, n, 7);
}
}  // namespace convolution_constant
BENCHMARK(convolution_constant)

namespace convolution_tiled {
constexpr int TILE = 16, RADIUS = 4, SIDE = TILE + 2 * RADIUS;
__global__ void kernel(const float* image, float* out, int size) {
  __shared__ float tile[SIDE][SIDE];
  for (int y = threadIdx.y; y < SIDE; y += TILE) {
    for (int x = threadIdx.x; x < SIDE; x += TILE) {
      int sx = blockIdx.x * TILE + x - RADIUS, sy = blockIdx.y * TILE + y - RADIUS;
      tile[y][x] = sx >= 0 && sx < size && sy >= 0 && sy < size ? image[sy * size + sx] : 0;
    }
  }
  __syncthreads();
  float sum = 0;
  for (int i = 0; i <= 2 * RADIUS; i++)
    for (int j = 0; j <= 2 * RADIUS; j++)
      sum += tile[threadIdx.y + i][threadIdx.x + j] * filterTaps[i * (2 * RADIUS + 1) + j];
  out[(blockIdx.y * TILE + threadIdx.y) * size + blockIdx.x * TILE + threadIdx.x] = sum;
}
void run(Buffers& buffers) {
  const int n = 2048;
  setTaps(buffers);
  float* image = buffers.reals(n * n);
  kernel<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(image, buffers.floatsOut(n * n), n);
}
}  // namespace convolution_tiled
BENCHMARK(convolution_tiled)

namespace box_blur {
__global__ void kernel(const uint8_t* rgb, uint8_t* out, int width, int height, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int red = 0, green = 0, blue = 0, count = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
      const uint8_t* pixel = rgb + 3 * ((y + dy) * width + x + dx);
      red += pixel[0], green += pixel[1], blue += pixel[2], count++;
    }
  }
  uint8_t* pixel = out + 3 * (y * width + x);
  pixel[0] = red / count, pixel[1] = green / count, pixel[2] = blue / count;
}
void run(Buffers& buffers) {
  const int n = 2048;
  uint8_t* rgb = buffers.bits<uint8_t>(3 * n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(rgb, buffers.exactOut<uint8_t>(3 * n * n), n, n, 2);
}
}  // namespace box_blur
BENCHMARK(box_blur)

namespace block_matching {
__global__ void kernel(const uint8_t* left, const uint8_t* right, int* shifts, unsigned pitch,
                       unsigned window, unsigned range) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
  unsigned lowest = ~0u, best = 0;
  for (unsigned shift = 0; shift < range; shift++) {
    unsigned cost = 0;
    for (unsigned i = 0; i < window; i++)
      for (unsigned j = 0; j < window; j++)
        cost += abs(left[(y + i) * pitch + x + j] - right[(y + i) * pitch + x + j + shift]);
    if (cost < lowest) lowest = cost, best = shift;
  }
  shifts[y * gridDim.x * blockDim.x + x] = best;
}
void run(Buffers& buffers) {
  const int n = 512, pitch = n + 64;
  uint8_t* left = buffers.bits<uint8_t>(pitch * pitch);
  uint8_t* right = buffers.bits<uint8_t>(pitch * pitch);
  kernel<<<dim3(n / 128, n), 128>>>(left, right, buffers.exactOut<int>(n * n), pitch, 9, 24);
}
}  // namespace block_matching
BENCHMARK(block_matching)

namespace max_pool {
__global__ void kernel(const float* in, float* out, int total, int size, int pooled, int window,
                       int stride) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < total; i += blockDim.x * gridDim.x) {
    int left = i % pooled * stride, top = i / pooled % pooled * stride;
    const float* plane = in + i / pooled / pooled * size * size;
    float largest = -INFINITY;
    for (int y = top; y < min(top + window, size); y++)
      for (int x = left; x < min(left + window, size); x++)
        largest = fmaxf(largest, plane[y * size + x]);
    out[i] = largest;
  }
}
void run(Buffers& buffers) {
  const int planes = 1024, total = planes * 56 * 56;
  float* in = buffers.reals(planes * 112 * 112);
  kernel<<<total / 256, 256>>>(in, buffers.floatsOut(total), total, 112, 56, 3, 2);
}
}  // namespace max_pool
BENCHMARK(max_pool)

namespace discrete_fourier {
__global__ void kernel(const double* signal, double2* out, size_t n) {
  size_t k = blockIdx.x * blockDim.x + threadIdx.x;
  double re = 0, im = 0;
  for (size_t t = 0; t < n; t++) {
    double angle = -2 * M_PI * double(k * t % n) / n;
    re += signal[blockIdx.y * n + t] * cos(angle);
    im += signal[blockIdx.y * n + t] * sin(angle);
  }
  out[blockIdx.y * n + k] = make_double2(re, im);
}
void run(Buffers& buffers) {
  const int n = 384, signals = 512;
  double* signal = buffers.reals<double>(n * signals);
  kernel<<<dim3(n / 128, signals), 128>>>(signal, (double2*)buffers.doublesOut(2 * n * signals), n);
}
}  // namespace discrete_fourier
BENCHMARK(discrete_fourier)

namespace erosion {
__global__ void kernel(const uint8_t* image, uint8_t* out, int width, int height, int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int darkest = 255;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      if (dx * dx + dy * dy > radius * radius) continue;
      if (x + dx < 0 || x + dx >= width || y + dy < 0 || y + dy >= height) continue;
      darkest = min(darkest, image[(y + dy) * width + x + dx]);
    }
  }
  out[y * width + x] = darkest;
}
void run(Buffers& buffers) {
  const int n = 2048;
  uint8_t* image = buffers.bits<uint8_t>(n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(image, buffers.exactOut<uint8_t>(n * n), n, n, 4);
}
}  // namespace erosion
BENCHMARK(erosion)

namespace sepia_gamma {
__device__ uint8_t encode(float value, float gamma) {
  return uint8_t(fminf(255 * powf(value / 255, 1 / gamma), 255));
}
__global__ void kernel(const uchar4* image, uchar4* out, int pixels, float gamma) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < pixels; i += gridDim.x * blockDim.x) {
    uchar4 p = image[i];
    int grey = (77 * p.x + 150 * p.y + 29 * p.z) >> 8;
    out[i] = {encode(grey + 40, gamma), encode(grey + 20, gamma), encode(grey, gamma), p.w};
  }
}
void run(Buffers& buffers) {
  const int pixels = 1 << 22;
  auto* image = reinterpret_cast<uchar4*>(buffers.bits(pixels));
  kernel<<<2048, 256>>>(image, buffers.exactOut<uchar4>(pixels), pixels, 2.2f);
}
}  // namespace sepia_gamma
BENCHMARK(sepia_gamma)
