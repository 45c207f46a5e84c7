"""The examples and the cases, built for Windows from the Linux toolkit alone."""

import re

import pytest
from cases.run_cases import check, find_cases
from examples import EXAMPLES, build_example
from harness import REEDCC, ROOT, reedcc, run, sample
from windows.support import CASES, TARGET, TOOLCHAIN, holds_device_code, imported_dlls, needs_mingw

pytestmark = needs_mingw
LIBRARY_DLLS = {"cufft_tone": {"cufft64_12.dll"}, "cublas_dot": {"cublas64_13.dll"}}


@pytest.fixture(autouse=True)
def environment(linux_toolkit, monkeypatch):
    for name, value in linux_toolkit.items():
        monkeypatch.setenv(name, str(value))


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_needs_only_windows_and_nvidias_dlls(name, tmp_path):
    program = build_example(name, tmp_path, TARGET, "-arch=sm_90").with_suffix(".exe")
    assert holds_device_code(program)
    wanted = {"kernel32.dll", "msvcrt.dll", "cudart64_13.dll"} | LIBRARY_DLLS.get(name, set())
    assert imported_dlls(program) == wanted


@pytest.mark.parametrize(
    "case",
    sample(find_cases([ROOT / "tests" / "cases"]), 4) + find_cases([CASES]),
    ids=lambda case: f"{case.parent.name}/{case.stem}",
)
def test_case_builds(case, tmp_path):
    assert check(case, [str(REEDCC), TARGET], tmp_path) is None


def test_the_register_guard_learns_the_size_of_a_block_that_is_passed_by_address(tmp_path):
    (tmp_path / "a.cu").write_text(
        'extern "C" { static __global__ void fixed() {} static __global__ void open() {} }\n'
        "void launch(int n) { fixed<<<n, dim3(16, 4, 2)>>>(); open<<<1, dim3(16, n)>>>(); }\n"
    )
    reedcc(TARGET, "-c", "a.cu", "--keep", cwd=tmp_path)
    assert re.fullmatch(r"\S*fixed\S* 128\n", (tmp_path / "a.blocks").read_text())


def test_mingws_own_libraries_need_no_dll(tmp_path):
    (tmp_path / "a.cu").write_text(
        "#include <pthread.h>\n#include <string>\n"
        'extern "C" int quadmath_snprintf(char*, size_t, const char*, ...);\n'
        "int main(int count, char** words) {\n"
        "  return quadmath_snprintf(0, 0, *words) + int(pthread_self()) + std::stoi(*words);\n}\n"
    )

    def mingws_dlls(*flags):
        reedcc(TARGET, "a.cu", "-lquadmath", "-lpthread", "-lstdc++", *flags, cwd=tmp_path)
        return {name for name in imported_dlls(tmp_path / "a.exe") if name.startswith("lib")}

    assert not mingws_dlls()
    assert "libquadmath-0.dll" in mingws_dlls("-Xcompiler", "-shared-libgcc")


@pytest.mark.parametrize("name", ["a.c", "a.cpp", "a.cu"])
def test_arithmetic_on_128_bit_floats_is_refused(name, tmp_path):
    (tmp_path / name).write_text("double third(double x) { return x / 3.0Q; }\n")
    done = reedcc(TARGET, "-c", name, cwd=tmp_path, check=False)
    assert done.returncode == 1 and "128-bit floats; use long double" in done.stderr


def test_the_link_says_which_dlls_are_missing(tmp_path):
    said = reedcc(TARGET, CASES / "driver-and-nvrtc.cu", "-lnvrtc", "-lcuda", cwd=tmp_path).stderr
    assert "nvrtc64_130_0.dll" in said and "reedcc toolkit install" in said
    assert "nvcuda.dll" in imported_dlls(tmp_path / "a.exe")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--target=x86_64-pc-windows-msvc"], "cannot build for"),
        (["--target=i686-w64-mingw32"], "cannot build for"),
        ([TARGET, "-ccbin", "g++"], "which builds for"),
        ([TARGET, "--sysroot=/no/mingw"], "finds no MinGW-w64"),
        ([TARGET + "ucrt", "--sysroot=/usr/x86_64-w64-mingw32"], "no MinGW-w64 for UCRT"),
    ],
)
def test_what_cannot_work_is_refused(flags, cause):
    done = reedcc(*flags, "-c", CASES / "callbacks.cu", "-o", "/dev/null", check=False)
    assert done.returncode == 1 and cause in done.stderr and "fix: " in done.stderr


@pytest.mark.parametrize(
    ("project", "generator", "dll"),
    [
        ("cmake-language", "Ninja", "cufft64_12.dll"),
        ("cmake-separable", "Unix Makefiles", "cublas64_13.dll"),
    ],
)
def test_cmake_project_builds_unchanged(project, generator, dll, tmp_path):
    run(
        "cmake",
        ROOT / "tests/projects" / project,
        "--toolchain",
        TOOLCHAIN,
        "-G",
        generator,
        "-DCMAKE_CUDA_COMPILER=clang++",
        f"-DREEDCC_PROGRAM={REEDCC}",
        cwd=tmp_path,
    )
    run("cmake", "--build", tmp_path)
    assert holds_device_code(tmp_path / "app.exe") and dll in imported_dlls(tmp_path / "app.exe")
