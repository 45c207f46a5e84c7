// Thrust and CUB, whose templates each compiler instantiates for itself.
#include <thrust/complex.h>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/warp/warp_reduce.cuh>

#include "harness.cuh"

using Complex = thrust::complex<float>;

static std::vector<float> moderateReals() {
  std::vector<float> values(valueCount);
  for (unsigned index = 0; index < valueCount; ++index) {
    values[index] = float(int(scramble(index) % 2000001) - 1000000) / 1024;
  }
  return values;
}

CASE(thrust_sort) {
  u32* keys = upload(makeInputs<u32>(0));
  thrust::sort(thrust::device, keys, keys + valueCount);
  record("thrust_sort", download(keys));
}

CASE(thrust_scan) {
  u64* values = upload(makeInputs<u64>(0));
  thrust::inclusive_scan(thrust::device, values, values + valueCount, values);
  record("thrust_scan", download(values));
}

CASE(thrust_reduce_complex) {
  const Complex* values = reinterpret_cast<Complex*>(upload(moderateReals()));
  const Complex sum = thrust::reduce(thrust::device, values, values + valueCount / 2);
  record("thrust_reduce_complex", std::vector<float>{sum.real(), sum.imag()});
}

struct Scale {
  char offset;
  double factor;
  __device__ double operator()(float value) const { return value * factor + offset; }
};

CASE(thrust_transform) {
  const float* values = upload(moderateReals());
  double* out = zeroedOutput<double>();
  thrust::transform(thrust::device, values, values + valueCount, out, Scale{3, 0.1});
  record("thrust_transform", download(out));
}

MAP(complex_product, float, float, (Complex(a, b) * Complex(c, a)).real())
MAP(complex_quotient, float, float, (Complex(a, b) / Complex(c, a)).imag())
MAP(complex_magnitude, float, float, thrust::abs(Complex(a, b)))
MAP(complex_exp, float, float, thrust::exp(Complex(a, b)).real())

CASE(cub_device_sum) {
  const float* values = upload(moderateReals());
  float* out = zeroedOutput<float>();
  size_t size = 0;
  check(cub::DeviceReduce::Sum(nullptr, size, values, out, valueCount));
  check(cub::DeviceReduce::Sum(upload(std::vector<char>(size)), size, values, out, valueCount));
  record("cub_device_sum", download(out, 1));
}

KERNEL(cub_warp_sum, double, double) {
  using Reduce = cub::WarpReduce<double>;
  __shared__ Reduce::TempStorage storage[blockSize / 32];
  const double sum = Reduce(storage[threadIdx.x / 32]).Sum(a);
  if (threadIdx.x % 32 == 0) out[i] = sum;
}

KERNEL(cub_block_scan, u32, u32) {
  using Scan = cub::BlockScan<u32, blockSize>;
  __shared__ Scan::TempStorage storage;
  Scan(storage).ExclusiveSum(a, out[i]);
}

KERNEL(cub_block_sort, float, float) {
  using Sort = cub::BlockRadixSort<float, blockSize, 2>;
  __shared__ Sort::TempStorage storage;
  float keys[] = {a, b};
  Sort(storage).Sort(keys);
  out[i] = keys[i % 2];
}
