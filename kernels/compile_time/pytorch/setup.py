from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(
    name="leaky_scale",
    ext_modules=[CUDAExtension("leaky_scale", ["leaky_scale.cu"])],
    cmdclass={"build_ext": BuildExtension},
)
