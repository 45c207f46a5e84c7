"""Libraries that come as packages build unchanged, and take their paths for nvcc."""

import os
from pathlib import Path

import pytest
from harness import ROOT, full_only, needs_gpu, reedcc, run

SOURCES = Path(__file__).parent
# What scripts/test installs from scripts/packages/headers.txt.
WHEELS = Path(os.environ.get("REEDCC_TEST_HEADERS", ROOT / ".deps" / "headers"))
# Each library's header, and the flags that nvcc builds its program with, without a warning.
PROGRAMS = {
    "boost": ("/usr/include/boost/version.hpp", []),
    "glm": ("/usr/include/glm/glm.hpp", []),
    "eigen": (
        "/usr/include/eigen3/Eigen/Core",
        ["-I/usr/include/eigen3", "--expt-relaxed-constexpr", "-diag-suppress=20012"],
    ),
}
STRICT = ["-Werror", "all-warnings"]


def require(path):
    if not Path(path).exists():
        pytest.skip(f"{path} is not installed")
    return path


def build(name, folder):
    header, flags = PROGRAMS[name]
    require(header)
    done = reedcc(*STRICT, *flags, "-arch=sm_90", SOURCES / f"{name}.cu", "-o", folder / name)
    assert done.stderr == ""
    return folder / name


@pytest.mark.parametrize("name", PROGRAMS)
def test_builds_without_a_warning(name, tmp_path):
    build(name, tmp_path)


@needs_gpu
@pytest.mark.parametrize("name", PROGRAMS)
def test_gives_the_right_result(name, tmp_path):
    run(build(name, tmp_path))


def test_nvshmem_header(tmp_path):
    headers = require(WHEELS / "nvidia" / "nvshmem" / "include")
    source = SOURCES / "nvshmem.cu"
    done = reedcc(*STRICT, "-arch=sm_90", "-dc", "-I", headers, source, cwd=tmp_path)
    assert done.stderr == ""


@pytest.mark.parametrize("target", ["sm_100a", pytest.param("sm_103a", marks=full_only)])
def test_cutlass_has_its_blackwell_instructions(target, tmp_path):
    headers = require(WHEELS / "cutlass_library" / "source" / "include")
    reedcc(f"-arch={target}", "-ptx", "-I", headers, SOURCES / "cutlass.cu", cwd=tmp_path)
    assert "tcgen05.alloc" in (tmp_path / "cutlass.ptx").read_text()


def test_cutlass_fp8_gemm_keeps_its_wgmma_asynchronous(tmp_path):
    headers = require(WHEELS / "cutlass_library" / "source" / "include")
    flags = ["-arch=sm_90a", "-DNDEBUG", "--expt-relaxed-constexpr", "-cubin", "--keep"]
    done = reedcc(*flags, "-I", headers, SOURCES / "cutlass_fp8.cu", cwd=tmp_path)
    assert "wgmma.mma_async" in (tmp_path / "cutlass_fp8.ptx").read_text()
    assert "Performance Loss" not in done.stdout + done.stderr
