"""Projects written for nvcc build unchanged. With a GPU, test_projects_on_gpu.py runs them."""

import itertools

import pytest
from builds.support import PROJECTS, ROUTES, build_project, can_link_driver
from harness import FULL, run

MAKEFILES = "Unix Makefiles"
NEED_DRIVER = ["cmake-ptx", "cmake-embed", "nvrtc"]
# Each project once, and each route with each CMake.
SAMPLE = [
    ("cmake-language", "env", "newest", MAKEFILES),
    ("cmake-separable", "toolchain", "system", MAKEFILES),
    ("cmake-separable", "CUDACXX", "newest", "Ninja"),
    ("cmake-properties", "env", "system", "Ninja"),
    ("cmake-legacy", "toolchain", "newest", "Ninja"),
    ("cmake-legacy", "reedcc", "system", MAKEFILES),
    ("cmake-ptx", "reedcc", "newest", MAKEFILES),
    ("thrust-in-cpp", "CUDACXX", "system", "Ninja"),
]
EVERY = itertools.product(
    sorted(file.parent.name for file in PROJECTS.glob("*/CMakeLists.txt")),
    ROUTES,
    ["system", "newest"],
    ["Ninja", MAKEFILES],
)


def check_program(name, folder, commands):
    assert "reedcc" in commands or name == "cmake-legacy"
    assert (folder / "app").is_file()
    binaries = [folder / "app", *folder.glob("*.so")]
    sections = run("readelf", "-SW", *binaries).stdout
    assert ".nv_fatbin" in sections or name in NEED_DRIVER


@pytest.mark.parametrize("name, route, version, generator", list(EVERY) if FULL else SAMPLE)
def test_cmake_project(tmp_path, name, route, version, generator):
    if name in NEED_DRIVER and not can_link_driver():
        pytest.skip("no libcuda.so to link with")
    folder = tmp_path / "build"
    check_program(name, folder, build_project(name, folder, route, version, generator))
    if name == "cmake-legacy":
        cache = (folder / "CMakeCache.txt").read_text().splitlines()
        assert "reedcc" in next(line for line in cache if line.startswith("CUDA_NVCC_EXECUTABLE:"))


@pytest.mark.parametrize("name", ["make-nvcc", "make-openmp", "nvrtc", "meson-shared"])
def test_other_project(tmp_path, name):
    if name in NEED_DRIVER and not can_link_driver():
        pytest.skip("no libcuda.so to link with")
    check_program(name, tmp_path / "build", build_project(name, tmp_path / "build"))
