// Convolutions, stencils and image filters, most with bounds known only at run time.
#include "benchmark.h"

namespace convolution_2d {
__global__ void kernel(const float* image, const float* filter, float* out, int width, int height,
                       int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float sum = 0;
  for (int dy = -radius; dy <= radius; dy++) {
    for (int dx = -radius; dx <= radius; dx++) {
      int sx = min(max(x + dx, 0), width - 1), sy = min(max(y + dy, 0), height - 1);
      sum += image[sy * width + sx] * filter[(dy + radius) * (2 * radius + 1) + dx + radius];
    }
  }
  out[y * width + x] = sum;
}
void run(Buffers& buffers) {
  const int n = 2048;
  float* image = buffers.reals(n * n);
  float* filter = buffers.reals(11 * 11);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(image, filter, buffers.floatsOut(n * n), n, n, 5);
}
}  // namespace convolution_2d
BENCHMARK(convolution_2d)

namespace convolution_layer {
__global__ void kernel(const float* __restrict__ in, const float* __restrict__ weights,
                       float* __restrict__ out, int channels, int filters, int size, int taps,
                       int total) {
  int id = blockIdx.x * blockDim.x + threadIdx.x;
  if (id >= total) return;
  int x = id % size, y = id / size % size;
  int f = id / (size * size) % filters, image = id / (size * size * filters);
  float sum = 0;
  for (int c = 0; c < channels; c++) {
    for (int r = 0; r < taps; r++) {
      for (int s = 0; s < taps; s++) {
        int sy = y + r - taps / 2, sx = x + s - taps / 2;
        if (sy >= 0 && sy < size && sx >= 0 && sx < size)
          sum += in[((image * channels + c) * size + sy) * size + sx] *
                 weights[((f * channels + c) * taps + r) * taps + s];
      }
    }
  }
  out[id] = fmaxf(sum, 0);
}
void run(Buffers& buffers) {
  const int total = 8 * 32 * 56 * 56;
  float* in = buffers.reals(total);
  float* weights = buffers.reals(32 * 32 * 9);
  kernel<<<total / 256, 256>>>(in, weights, buffers.floatsOut(total), 32, 32, 56, 3, total);
}
}  // namespace convolution_layer
BENCHMARK(convolution_layer)

namespace fir_filter {
__global__ void kernel(const float* signal, const float* taps, float* out, int tapCount) {
  extern __shared__ float shared[];
  float* window = shared;
  float* weights = shared + blockDim.x + tapCount;
  int start = blockIdx.x * blockDim.x;
  for (int i = threadIdx.x; i < blockDim.x + tapCount; i += blockDim.x)
    window[i] = signal[start + i];
  for (int i = threadIdx.x; i < tapCount; i += blockDim.x) weights[i] = taps[i];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < tapCount; i++) sum += window[threadIdx.x + i] * weights[i];
  out[start + threadIdx.x] = sum;
}
void run(Buffers& buffers) {
  const int n = 1 << 22, tapCount = 127;
  float* signal = buffers.reals(n + tapCount);
  float* taps = buffers.reals(tapCount);
  kernel<<<n / 256, 256, (256 + 2 * tapCount) * 4>>>(signal, taps, buffers.floatsOut(n), tapCount);
}
}  // namespace fir_filter
BENCHMARK(fir_filter)

namespace stencil_3d {
__global__ void kernel(const double* in, const double* weights, double* out, int nx, int ny, int nz,
                       int radius) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < radius || y < radius || x >= nx - radius || y >= ny - radius) return;
  size_t plane = size_t(nx) * ny;
  for (int z = radius; z < nz - radius; z++) {
    size_t at = z * plane + y * nx + x;
    double sum = weights[0] * in[at];
    for (int r = 1; r <= radius; r++)
      sum += weights[r] * (in[at - r] + in[at + r] + in[at - r * nx] + in[at + r * nx] +
                           in[at - r * plane] + in[at + r * plane]);
    out[at] = sum;
  }
}
void run(Buffers& buffers) {
  const int n = 512, nz = 40;
  double* in = buffers.reals<double>(n * n * nz);
  double* weights = buffers.reals<double>(5);
  double* out = buffers.doublesOut(n * n * nz);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(in, weights, out, n, n, nz, 4);
}
}  // namespace stencil_3d
BENCHMARK(stencil_3d)

namespace median_filter {
__global__ void kernel(const uint8_t* image, uint8_t* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 2 || y < 2 || x >= width - 2 || y >= height - 2) return;
  uint8_t window[25];
  int count = 0;
  for (int dy = -2; dy <= 2; dy++)
    for (int dx = -2; dx <= 2; dx++) window[count++] = image[(y + dy) * width + x + dx];
  for (int i = 0; i <= 12; i++) {
    for (int j = i + 1; j < 25; j++) {
      if (window[j] < window[i]) {
        uint8_t smaller = window[j];
        window[j] = window[i];
        window[i] = smaller;
      }
    }
  }
  out[y * width + x] = window[12];
}
void run(Buffers& buffers) {
  const int n = 2048;
  uint8_t* image = buffers.bits<uint8_t>(n * n);
  kernel<<<dim3(n / 32, n / 8), dim3(32, 8)>>>(image, buffers.exactOut<uint8_t>(n * n), n, n);
}
}  // namespace median_filter
BENCHMARK(median_filter)

namespace bilateral_filter {
__global__ void kernel(const float* image, float* out, int width, int height, int radius,
                       float sigmaSpace, float sigmaRange) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  float centre = image[y * width + x], sum = 0, norm = 0;
  for (int sy = max(y - radius, 0); sy <= min(y + radius, height - 1); sy++) {
    for (int sx = max(x - radius, 0); sx <= min(x + radius, width - 1); sx++) {
      float value = image[sy * width + sx];
      float distance = (sx - x) * (sx - x) + (sy - y) * (sy - y);
      float weight = expf(-distance / (2 * sigmaSpace * sigmaSpace) -
                          (value - centre) * (value - centre) / (2 * sigmaRange * sigmaRange));
      sum += weight * value;
      norm += weight;
    }
  }
  out[y * width + x] = sum / norm;
}
void run(Buffers& buffers) {
  const int n = 1024;
  float* image = buffers.reals(n * n, 0, 1);
  kernel<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(image, buffers.floatsOut(n * n), n, n, 5, 3, 0.2f);
}
}  // namespace bilateral_filter
BENCHMARK(bilateral_filter)
