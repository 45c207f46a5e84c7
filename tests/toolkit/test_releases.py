"""Thrust, CUB, libcu++ and cooperative groups of each CUDA release, for Linux and for Windows."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from harness import ROOT, full_only, reedcc, run
from windows.support import TARGET, holds_device_code, needs_mingw

DATA = ROOT / ".deps" / "releases"
SOURCE = Path(__file__).with_name("sources") / "libraries.cu"
RELEASES = [
    pytest.param("12.4", marks=full_only),
    "12.9",
    "13.0",
    *(pytest.param(f"13.{minor}", marks=full_only) for minor in (1, 2, 3, 4)),
    "13.5",
]
SYSTEMS = [pytest.param([], id="linux"), pytest.param([TARGET], id="windows", marks=needs_mingw)]


def wheels_of_cuda_12(release):
    """They lack fatbinary, so the machine's own stands in. Their headers serve both systems."""
    folder = DATA / f"wheels-{release}"
    fatbinary = folder / "nvidia/cuda_nvcc/bin/fatbinary"
    if not fatbinary.exists():
        shutil.rmtree(folder, ignore_errors=True)
        packages = [f"nvidia-cuda-{name}-cu12=={release}.*" for name in ("nvcc", "runtime", "cccl")]
        run(sys.executable, "-m", "pip", "install", "-q", "--target", folder, *packages)
        fatbinary.symlink_to(Path(shown()["root"], "bin/fatbinary"))
    return folder


def shown(*arguments):
    return json.loads(reedcc("toolkit", "show", *arguments).stdout)


def toolkit(release, target):
    if release.startswith("12."):
        return wheels_of_cuda_12(release)
    reedcc("toolkit", "install", release, *target, env={"REEDCC_DATA_DIR": DATA})
    (folder,) = DATA.glob(f"toolkits/{release}.*-{'windows' if target else 'linux'}")
    return folder


def compile_cleanly(*arguments, cwd):
    """Without the cache: each set of headers is read once, and would only crowd it."""
    assert not reedcc(*arguments, cwd=cwd, env={"REEDCC_NO_CACHE": "1"}).stderr


@pytest.mark.parametrize("target", SYSTEMS)
@pytest.mark.parametrize("release", RELEASES)
def test_a_program_with_each_library_compiles(release, target, tmp_path):
    flags = [*target, "--cuda-path", toolkit(release, target), "-arch=sm_80"]
    compile_cleanly(*flags, "-c", SOURCE, "-o", "a.o", cwd=tmp_path)
    assert holds_device_code(tmp_path / "a.o")


@full_only
@pytest.mark.parametrize("target", SYSTEMS)
@pytest.mark.parametrize("release", RELEASES)
def test_every_public_header_can_be_included(release, target, tmp_path):
    root = toolkit(release, target)
    include = next(root.glob("**/include/**/cub/cub.cuh")).parent.parent
    headers = [*include.glob("thrust/*.h"), *include.glob("cuda/std/*"), *include.glob("cuda/*")]
    names = [h.relative_to(include) for h in headers if h.is_file() and h.name[0] != "_"]
    groups = [f"cooperative_groups/{name}.h" for name in ("memcpy_async", "reduce", "scan")]
    lines = [f"#include <{name}>\n" for name in ["cub/cub.cuh", *groups, *sorted(names)]]
    (tmp_path / "all.cu").write_text("".join(lines))
    flags = [*target, "--cuda-path", root, "-arch=sm_90", "-std=c++20", "-w"]
    flags.append("-DLIBCUDACXX_ENABLE_EXPERIMENTAL_MEMORY_RESOURCE")
    compile_cleanly(*flags, "-fdevice-syntax-only", "all.cu", cwd=tmp_path)


def test_the_newest_release_builds_for_every_gpu_that_it_knows(tmp_path):
    (tmp_path / "a.cu").write_text("__global__ void k(int* out) { *out = ARCH; }\n")
    flags = ["--cuda-path", toolkit("13.5", []), "-DARCH=__CUDA_ARCH__", "a.cu"]
    ptx = reedcc(*flags, "-ptx", "-arch=sm_107a", "-o", "-", cwd=tmp_path).stdout
    assert ".target sm_107a" in ptx and "1070" in ptx
    reedcc(*flags, "-fatbin", "-arch=all", "-concat", "--keep", cwd=tmp_path)
    assert (tmp_path / "a.compute_107.sm_107.cubin").exists()


def test_every_option_of_the_newest_nvcc_is_in_the_table():
    theirs = run(toolkit("13.5", []) / "bin/nvcc", "--help").stdout.splitlines()
    names = {line.split()[0] for line in theirs if line.startswith("--")}
    ours = {line.split()[0] for line in reedcc("--help").stdout.splitlines() if line[:4] == "  --"}
    assert len(names) > 140 and names <= ours


def test_a_tile_kernel_is_refused_by_name(tmp_path):
    (tmp_path / "a.cu").write_text("__tile_global__ void k() {}\n")
    flags = ["--cuda-path", toolkit("13.5", []), "-ptx", "a.cu"]
    assert "Tile C++" in reedcc(*flags, cwd=tmp_path, check=False).stderr


@needs_mingw
@pytest.mark.parametrize("release", ["13.0", "13.5"])
def test_the_libraries_assertions_link_for_windows(release, tmp_path):
    (tmp_path / "a.cu").write_text(
        "#include <cuda/std/span>\n"
        "__host__ __device__ int at(cuda::std::span<int> values, int i) { return values[i]; }\n"
        "__global__ void k(int* out) { *out = at({}, *out); }\n"
        "int main(int count, char**) { return at({}, count); }\n"
    )
    flags = [TARGET, "--cuda-path", toolkit(release, [TARGET]), "-DCCCL_ENABLE_ASSERTIONS"]
    reedcc(*flags, "a.cu", cwd=tmp_path, env={"REEDCC_DATA_DIR": DATA})
    assert b"out of" in (tmp_path / "a.exe").read_bytes()
