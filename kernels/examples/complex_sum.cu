// A hand-written kernel makes the terms of a geometric series, and Thrust adds them up.
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include "check.h"

using Complex = thrust::complex<double>;

__global__ void makeTerms(Complex* terms, int count, double angle) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) terms[index] = thrust::polar(1.0, angle * index);
}

int main() {
  requireGpu();
  constexpr int count = 100000;
  constexpr double angle = 0.001;
  thrust::device_vector<Complex> terms(count);
  makeTerms<<<(count + 255) / 256, 256>>>(terms.data().get(), count, angle);
  finishKernels();
  const Complex sum = thrust::reduce(terms.begin(), terms.end());

  const Complex wanted =
      (1.0 - thrust::polar(1.0, angle * count)) / (1.0 - thrust::polar(1.0, angle));
  return report("real part", sum.real(), wanted.real(), 1e-6) |
         report("imaginary part", sum.imag(), wanted.imag(), 1e-6);
}
