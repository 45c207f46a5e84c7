// A kernel makes a pure tone, and cuFFT must find its frequency.
#include <cufft.h>

#include <cmath>
#include <cstdio>
#include <vector>

#include "check.h"

constexpr int sampleCount = 1024;
constexpr int frequency = 50;  // Waves in all of the samples.

__global__ void makeTone(cufftComplex* samples) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  const float halfTurns = 2.0f * frequency * index / sampleCount;
  samples[index] = {cospif(halfTurns), sinpif(halfTurns)};
}

// Lets CHECK take cuFFT's calls too.
void checkStatus(cufftResult status, const char* call, const char* file, int line) {
  if (status == CUFFT_SUCCESS) return;
  std::fprintf(stderr, "%s:%d: %s failed with status %d\n", file, line, call, int(status));
  std::exit(EXIT_FAILURE);
}

int main() {
  const size_t bytes = sampleCount * sizeof(cufftComplex);
  cufftComplex* samples;
  CHECK(cudaMalloc(&samples, bytes));
  makeTone<<<sampleCount / 256, 256>>>(samples);
  CHECK(cudaGetLastError());

  cufftHandle plan;
  CHECK(cufftPlan1d(&plan, sampleCount, CUFFT_C2C, /*batch=*/1));
  CHECK(cufftExecC2C(plan, samples, samples, CUFFT_FORWARD));
  std::vector<cufftComplex> spectrum(sampleCount);
  CHECK(cudaMemcpy(spectrum.data(), samples, bytes, cudaMemcpyDeviceToHost));
  CHECK(cufftDestroy(plan));
  CHECK(cudaFree(samples));

  // All of the energy belongs in one bin.
  bool correct = true;
  for (int bin = 0; bin < sampleCount; ++bin) {
    const float expected = bin == frequency ? sampleCount : 0;
    correct &= std::hypot(spectrum[bin].x - expected, spectrum[bin].y) < 0.01f;
  }
  std::printf("bin %d = %.1f: %s\n", frequency, spectrum[frequency].x,
              correct ? "correct" : "WRONG");
  return correct ? 0 : 1;
}
