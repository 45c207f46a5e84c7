"""-dlto: what is inlined across files, and what still links as machine code."""

import re
import shutil
from pathlib import Path

import pytest
from builds.support import build_tree, configure, write_project
from harness import reedcc, run

MAIN = """
__device__ void fill(float* three, float x);
__device__ float scale(float x);
__global__ void kernel(float* out, float x) {
  float three[3];
  fill(three, x);
  *out = scale(three[0] + three[1] + three[2]);
}
int main() { kernel<<<1, 1>>>(nullptr, 1); }
"""
FILL = "__device__ void fill(float* v, float x) { v[0] = x, v[1] = x * x, v[2] = -x; }\n"
SCALE = "__device__ float scale(float x) { return x * x + 1; }\n"


@pytest.fixture(autouse=True)
def objects(tmp_path, monkeypatch):
    folder = tmp_path / "two words"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, text in {"main": MAIN, "fill": FILL, "scale": SCALE}.items():
        Path(f"{name}.cu").write_text(text)
    reedcc("-dc", "-dlto", "main.cu", "fill.cu", "scale.cu")


def calls_after_linking(*inputs):
    """The functions that the kernel still calls."""
    Path("kept").mkdir()
    reedcc("-dlto", "--keep", "--keep-dir=kept", *inputs)
    (ptx,) = [file.read_text() for file in Path("kept").glob("*.ptx") if "trial" not in file.name]
    assert ".entry _Z6kernelPff" in ptx
    return set(re.findall(r"call[^;]*_Z\d(fill|scale)", ptx))


def test_objects_become_one_module():
    assert calls_after_linking("main.o", "fill.o", "scale.o") == set()


def test_an_archive_gives_only_the_members_that_are_needed():
    Path("unneeded.cu").write_text("__device__ void gone(); __device__ void f() { gone(); }\n")
    reedcc("-dc", "-dlto", "unneeded.cu")
    reedcc("-lib", "fill.o", "scale.o", "unneeded.o", "-o", "libparts.a")
    assert calls_after_linking("main.o", "-L.", "-lparts") == set()


@pytest.mark.parametrize("flags", [[], ["-dlto", "-fmad=false"], ["-dlto", "-G"]])
def test_an_object_without_bitcode_or_with_other_arithmetic_stays_a_call(flags):
    reedcc("-dc", *flags, "scale.cu")
    assert calls_after_linking("main.o", "fill.o", "scale.o") == {"scale"}


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_an_object_of_nvcc_stays_a_call():
    run("nvcc", "-dc", "scale.cu")
    assert calls_after_linking("main.o", "fill.o", "scale.o") == {"scale"}


def test_the_objects_also_link_without_it():
    reedcc("main.o", "fill.o", "scale.o", "-o", "plain")
    assert b"_Z5scalef" in Path("plain").read_bytes()


def test_a_missing_function_is_named():
    failed = reedcc("-dlto", "main.o", "fill.o", check=False)
    assert failed.returncode != 0
    assert "scale" in failed.stderr
    assert not Path("a.out").exists()


def test_cmake_asks_for_it_by_interprocedural_optimization():
    lists = """
project(app CUDA CXX)
set(CMAKE_CUDA_SEPARABLE_COMPILATION ON)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_library(parts STATIC fill.cu scale.cu)
add_executable(app main.cu)
target_link_libraries(app parts)
"""
    write_project(Path.cwd(), lists)
    Path("kept").mkdir()
    keep = f"-DCMAKE_CUDA_FLAGS=--keep '--keep-dir={Path('kept').resolve()}'"
    configure(".", "build", "-GNinja", "-DCMAKE_CUDA_ARCHITECTURES=80", keep)
    build_tree("build")
    (ptx,) = [file for file in Path("kept").glob("*device_link*.ptx") if "trial" not in file.name]
    assert ".entry _Z6kernelPff" in ptx.read_text()
    assert "call" not in ptx.read_text()
