#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <class Scalar>
__global__ void leakyScale(const Scalar* in, Scalar* out, int64_t count) {
  const int64_t i = blockIdx.x * int64_t{blockDim.x} + threadIdx.x;
  if (i >= count) return;
  const float value = static_cast<float>(in[i]);
  out[i] = static_cast<Scalar>(value > 0 ? value : value / 1000);
}

torch::Tensor forward(const torch::Tensor& input) {
  TORCH_CHECK(input.is_cuda(), "the input must be on a GPU");
  const at::cuda::CUDAGuard guard(input.device());
  const torch::Tensor in = input.contiguous();
  torch::Tensor out = torch::empty_like(in);
  const int64_t count = in.numel();
  if (count == 0) return out;
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.scalar_type(), "leaky_scale", [&] {
    leakyScale<<<(count + 255) / 256, 256, 0, at::cuda::getCurrentCUDAStream()>>>(
        in.data_ptr<scalar_t>(), out.data_ptr<scalar_t>(), count);
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return out;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module) { module.def("forward", &forward); }
