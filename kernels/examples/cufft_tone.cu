// cuFFT finds the frequency of a tone. Link with -lcufft.
#include <cufft.h>

#include "check.h"

constexpr int samples = 1024, frequency = 37;

__global__ void makeTone(cufftComplex* signal) {
  cufftComplex& sample = signal[threadIdx.x];
  sincospif(2.0f * frequency * threadIdx.x / samples, &sample.y, &sample.x);
}

int main() {
  requireGpu();
  cufftComplex* signal = allocateManaged<cufftComplex>(samples);
  makeTone<<<1, samples>>>(signal);
  cufftHandle plan;
  require(cufftPlan1d(&plan, samples, CUFFT_C2C, 1), "cufftPlan1d");
  require(cufftExecC2C(plan, signal, signal, CUFFT_FORWARD), "cufftExecC2C");
  finishKernels();
  cufftDestroy(plan);
  return report("height of the peak", signal[frequency].x, samples, 0.01);
}
