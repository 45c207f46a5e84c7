"""`reedcc env` switches the builds of Python extensions.

The tests of PyTorch and CuPy run where this Python has them.
"""

import importlib.util
import sys

import pytest
from builds.support import write_project
from harness import REEDCC, full_only, needs_gpu, reedcc, run

KERNEL = "__global__ void twice(float* values) { values[threadIdx.x] *= 2; }\n"
LAUNCH = "void launch(size_t address) { twice<<<1, 4>>>(reinterpret_cast<float*>(address)); }\n"
MODULE = '(twice, module) { module.def("launch", launch); }\n'
BINDINGS = {
    "pybind11": ("pybind11/pybind11.h", "PYBIND11_MODULE"),
    "nanobind": ("nanobind/nanobind.h", "NB_MODULE"),
}
LOAD_INLINE = f"""
import torch
from torch.utils.cpp_extension import load_inline
module = load_inline("twice", "void launch(size_t);", {KERNEL + LAUNCH!r}, functions=["launch"],
                     build_directory=".")
if torch.cuda.is_available():
    values = torch.arange(4.0, device="cuda")
    module.launch(values.data_ptr())
    assert values.tolist() == [0, 2, 4, 6]
"""
CUPY = """
import cupy
code = 'extern "C" __global__ void ask(int* answer) { *answer = __REEDCC__ + 41; }'
answer = cupy.zeros(1, dtype=cupy.int32)
cupy.RawKernel(code, "ask", backend="nvcc")((1,), (1,), (answer,))
assert answer.get()[0] == 42
"""


def needs(module):
    return pytest.mark.skipif(not importlib.util.find_spec(module), reason=f"no {module}")


def switched_python(*arguments, cwd, **env):
    settings = {"TORCH_CUDA_ARCH_LIST": "7.5+PTX", "CUPY_CACHE_DIR": cwd, **env}
    return run(REEDCC, "env", sys.executable, *arguments, cwd=cwd, env=settings)


def install(folder, *flags):
    """Into the project's own folder, where its scripts find it."""
    pip = ["-m", "pip", "install", "--no-deps", "--target=.", *flags, "."]
    switched_python(*pip, cwd=folder)


def assert_built_by_reedcc(folder):
    """Under nvcc, g++ alone would have compiled the host's code."""
    (library,) = folder.glob("*.so")
    assert "clang version 22" in run("readelf", "--string-dump=.comment", library).stdout
    assert ".nv_fatbin" in run("readelf", "--sections", "--wide", library).stdout


@pytest.mark.parametrize("binder", ["pybind11", pytest.param("nanobind", marks=full_only)])
def test_scikit_build_core_under_build_isolation(binder, tmp_path):
    header, macro = BINDINGS[binder]
    folder = write_project(
        tmp_path / "my project",
        f"""project(twice CXX CUDA)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package({binder} CONFIG REQUIRED)
{binder}_add_module(twice twice.cu)
install(TARGETS twice DESTINATION .)
""",
        twice_cu=f"#include <{header}>\n{KERNEL}{LAUNCH}{macro}{MODULE}",
        pyproject_toml=f"""[build-system]
requires = ["scikit-build-core", "{binder}"]
build-backend = "scikit_build_core.build"
[project]
name = "twice"
version = "1"
""",
    )
    install(folder)
    assert_built_by_reedcc(folder)
    run(sys.executable, "-c", "import twice; twice.launch(0)", cwd=folder)


@pytest.fixture(scope="module", params=["with ninja", "without"])
def torch_template(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("torch") / "swish"
    reedcc("new", folder, "--template", "torch")
    if request.param == "with ninja":
        switched_python("setup.py", "build_ext", "--inplace", cwd=folder, PYTORCH_NVCC="/no/nvcc")
    else:
        script = folder / "setup.py"
        plain = "BuildExtension.with_options(use_ninja=False)}"
        script.write_text(script.read_text().replace("BuildExtension}", plain))
        install(folder, "--no-build-isolation")
    return folder


@needs("torch")
def test_torch_template_builds(torch_template):
    assert_built_by_reedcc(torch_template)
    run(sys.executable, "-c", "import torch, swish_cuda", cwd=torch_template)


@needs("torch")
@needs_gpu
def test_torch_template_passes(torch_template):
    assert "right" in run(sys.executable, "check.py", cwd=torch_template).stdout


@needs("torch")
def test_load_inline(tmp_path):
    switched_python("-c", LOAD_INLINE, cwd=tmp_path)
    assert_built_by_reedcc(tmp_path)


@needs("cupy")
@needs_gpu
def test_cupy(tmp_path):
    switched_python("-c", CUPY, cwd=tmp_path)
