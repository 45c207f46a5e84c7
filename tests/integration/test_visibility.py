"""Kernels and device variables stay within their shared library, as with nvcc."""

import shutil
from pathlib import Path

import pytest
from harness import REEDCC, reedcc, run

# Each name starts with the visibility that nvcc 13 gives it.
SOURCE = """
#define DEFAULT __attribute__((visibility("default")))
extern "C" __global__ void hidden_c_kernel() {}
__global__ void hidden_declared_kernel();
__device__ int hidden_variable;
__constant__ int hidden_constant;
__managed__ int hidden_managed;
extern __device__ int hidden_declared_variable;
template <class T> __device__ T hidden_variable_template;
template <class T> __global__ void hidden_template(T) {}
template __global__ void hidden_template(int);
template <> __global__ void hidden_template(char) {}
extern template __global__ void hidden_template(long);

DEFAULT __global__ void default_by_earlier_declaration();
__global__ void default_by_earlier_declaration() {}
DEFAULT __managed__ int default_managed;
template <class T> DEFAULT __global__ void default_template(T) {}
__attribute__((visibility("protected"))) __global__ void protected_kernel() {}
namespace DEFAULT exported {
namespace inner { __device__ int default_in_namespace; }
template <class T> __global__ void default_template_in_namespace(T) {}
struct Argument {};
}
namespace exported { __global__ void hidden_in_reopened_namespace() {} }
#pragma GCC visibility push(default)
__global__ void default_by_pragma() {}
#pragma GCC visibility pop

extern const int default_host_constant = 1;
void default_host_function() {
  hidden_declared_kernel<<<1, 1>>>();
  hidden_template<<<1, 1>>>(1L);
  hidden_template<<<1, 1>>>(exported::Argument());
  default_template<<<1, 1>>>(1);
  exported::default_template_in_namespace<<<1, 1>>>(1);
  cudaMemcpyToSymbol(hidden_variable_template<int>, &default_host_constant, 4);
  cudaMemcpyToSymbol(hidden_declared_variable, &default_host_constant, 4);
}
"""
VISIBILITIES = ["hidden", "default", "protected"]
NVCC = pytest.param("nvcc", marks=pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc"))


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def visibilities(compiler, *flags):
    """For each of the source's symbols: the visibility in its name, the one that it has, itself."""
    Path("a.cu").write_text(SOURCE)
    run(compiler, "-dc", "a.cu", "-Xcompiler", "-fPIC", *flags)
    rows = [line.split() for line in run("readelf", "-sW", "a.o").stdout.splitlines()]
    return [
        (named, row[5].lower(), row[7])
        for row in rows
        if len(row) == 8 and row[4] != "LOCAL" and "stub" not in row[7]
        for named in VISIBILITIES
        if f"{named}_" in row[7]
    ]


@pytest.mark.parametrize("compiler", [REEDCC, NVCC], ids=["reedcc", "nvcc"])
def test_symbols_are_hidden_unless_the_source_says_otherwise(compiler):
    found = visibilities(compiler)
    assert len(found) == 21
    assert [symbol for named, actual, symbol in found if named != actual] == []


def test_the_option_leaves_them_visible():
    found = visibilities(REEDCC, "--device-entity-has-hidden-visibility=false")
    assert {actual for _, actual, _ in found} == {"default", "protected"}


def test_two_shared_libraries_each_have_their_own_kernel():
    Path("lib.cu").write_text("__global__ void scale() {}\nvoid* NAME() { return (void*)scale; }\n")
    Path("main.cpp").write_text("void *one(), *two();\nint main() { return one() == two(); }\n")
    for name in ("one", "two"):
        reedcc("-shared", "-Xcompiler", "-fPIC", f"-DNAME={name}", "lib.cu", "-o", f"lib{name}.so")
    reedcc("main.cpp", "-L.", "-lone", "-ltwo", "-Xlinker", "-rpath=.", "--run")
