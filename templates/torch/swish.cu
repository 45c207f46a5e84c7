// An operator for PyTorch: x / (1 + exp(-x)) for each element of a tensor.
#include <ATen/OpMathType.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/extension.h>

template <class Scalar>
__global__ void swishKernel(const Scalar* in, Scalar* out, int64_t count) {
  const int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i >= count) return;
  const at::opmath_type<Scalar> x = in[i];  // Halves are computed as floats.
  out[i] = x / (1 + exp(-x));
}

torch::Tensor swish(const torch::Tensor& input) {
  TORCH_CHECK(input.is_cuda(), "the input must be on a GPU");
  const c10::cuda::CUDAGuard onItsDevice(input.device());
  const torch::Tensor in = input.contiguous();
  torch::Tensor out = torch::empty_like(in);
  if (in.numel() == 0) return out;
  constexpr int threads = 256;
  const int64_t blocks = (in.numel() + threads - 1) / threads;
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "swish", [&] {
    swishKernel<<<blocks, threads, 0, c10::cuda::getCurrentCUDAStream()>>>(
        in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), in.numel());
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("swish", &swish); }
