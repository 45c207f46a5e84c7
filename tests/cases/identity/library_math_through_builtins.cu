// For nvcc, libcu++ spells its math with __builtin_ functions. None may be left as a call.
// no-ptx: \.extern
// build-only: the PTX shows it
#include <cuda/std/cmath>
#include <cuda/std/complex>

namespace math = cuda::std;

template <class Real>
__global__ void everything(Real* out, Real x, Real y, int* whole) {
  out[0] = math::acos(x) + math::acosh(x) + math::asin(x) + math::asinh(x) + math::atan(x) +
           math::atanh(x) + math::cbrt(x) + math::ceil(x) + math::cos(x) + math::cosh(x) +
           math::erf(x) + math::erfc(x) + math::exp(x) + math::exp2(x) + math::expm1(x) +
           math::fabs(x) + math::floor(x) + math::lgamma(x) + math::log(x) + math::log10(x) +
           math::log1p(x) + math::log2(x) + math::logb(x) + math::nearbyint(x) + math::rint(x) +
           math::round(x) + math::sin(x) + math::sinh(x) + math::sqrt(x) + math::tan(x) +
           math::tanh(x) + math::tgamma(x) + math::trunc(x) + math::ilogb(x) + math::lrint(x) +
           math::llrint(x) + math::lround(x) + math::llround(x) + math::isnan(x) + math::isinf(x) +
           math::isfinite(x) + math::isnormal(x) + math::signbit(x) + math::fpclassify(x) +
           math::abs(x) + math::atan2(x, y) + math::copysign(x, y) + math::fdim(x, y) +
           math::fmax(x, y) + math::fmin(x, y) + math::fmod(x, y) + math::hypot(x, y) +
           math::nextafter(x, y) + math::pow(x, y) + math::remainder(x, y);
  out[1] = math::ldexp(x, *whole) + math::scalbn(x, *whole) + math::scalbln(x, long(*whole)) +
           math::frexp(x, whole) + math::modf(x, out + 3) + math::remquo(x, y, whole) +
           math::fma(x, y, x);
  const math::complex<Real> z(x, y);
  out[2] = math::abs(math::exp(z) * math::sqrt(z) / math::log(z) + math::pow(z, z));
}

template __global__ void everything(float*, float, float, int*);
template __global__ void everything(double*, double, double, int*);

int main() {}
