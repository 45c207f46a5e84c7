from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="my_extension",
    # The oldest GPU that CUDA 13 knows. Its PTX runs on every later one.
    ext_modules=[
        CUDAExtension("my_extension", ["swish.cu"], extra_compile_args={"nvcc": ["-arch=sm_75"]})
    ],
    cmdclass={"build_ext": BuildExtension},
)
