"""doctor names the true cause of set-ups that are broken on purpose."""

import functools
import json
import os
import shutil
from pathlib import Path

import pytest
from harness import BUILD, REEDCC, run
from ide.support import WINDOWS, write


def examine(*flags, env=None, program=REEDCC):
    done = run(program, "doctor", "--json", *flags, env=env, check=False)
    report = json.loads(done.stdout)
    assert done.returncode == (0 if report["healthy"] else 1)
    return {**report, **{check["name"]: check for check in report["checks"]}}


@functools.cache
def found(check):
    return Path(examine()[check]["detail"].rpartition(", ")[2])


def assert_only_fault(report, check, cause, fix, can_build=False):
    failed = [item["name"] for item in report["checks"] if item["status"] == "failed"]
    assert failed == [check], report["checks"]
    assert cause in report[check]["detail"] and fix in report[check]["fix"], report[check]
    assert (report["canBuild"], report["canRun"]) == (can_build, False)


def mirror(original, copy, changes):
    """A tree of links to `original`, in which each changed file has new text, or None for none."""
    copy.mkdir(parents=True)
    for path in original.iterdir():
        within = {
            name.partition("/")[2]: text
            for name, text in changes.items()
            if name.startswith(f"{path.name}/")
        }
        if within:
            mirror(path, copy / path.name, within)
        elif path.name not in changes:
            (copy / path.name).symlink_to(path)
    for name, text in changes.items():
        if "/" not in name and text is not None:
            (write(copy, {name: text}) / name).chmod(0o755)
    return copy


BROKEN_PROGRAM = (
    "#!/bin/sh\necho 'error while loading shared libraries: libgone.so' >&2\nexit 127\n"
)


@pytest.mark.parametrize(
    ("env", "flags", "check", "cause", "fix"),
    [
        ({"REEDCC_CLANG": "/no/clang++"}, [], "clang", "does not exist", "apt install clang-22"),
        ({"REEDCC_CLANG": "/bin/true"}, [], "clang", "is not clang 22", "REEDCC_CLANG"),
        ({"CUDA_PATH": "/no/cuda"}, [], "toolkit", "CUDA_PATH names /no/cuda", "toolkit install"),
        ({"NVCC_APPEND_FLAGS": "-lineinf0 --bad"}, [], "options", "NVCC_APPEND_FLAGS", "unset"),
        ({"TMPDIR": "/no/folder"}, [], "temporary", "temporary folder", "TMPDIR"),
        ({}, ["-arch=sm_20"], "toolkit", "sm_20 is unknown", "sm_80"),
        ({"NVCC_CCBIN": "no-g++"}, [], "c++-library", "no-g++", "g++"),
        ({}, [f"--target={WINDOWS}", "--sysroot=/no/mingw"], "c++-library", "MinGW", "install"),
    ],
)
def test_settings(env, flags, check, cause, fix):
    assert_only_fault(examine(*flags, env=env), check, cause, fix)


@pytest.mark.parametrize(
    ("name", "text", "check", "cause"),
    [
        ("bin/ptxas", None, "toolkit", "lacks bin/ptxas"),
        ("bin/fatbinary", None, "toolkit", "lacks bin/fatbinary"),
        ("bin/nvlink", BROKEN_PROGRAM, "toolkit", "nvlink does not start: error while loading"),
        ("nvvm/libdevice/libdevice.10.bc", None, "toolkit", "lacks nvvm/libdevice"),
        ("nvvm/libdevice/libdevice.10.bc", "damaged", "build", "libdevice.10.bc"),
        ("include/vector_types.h", "damaged;", "build", "vector_types.h:1:1: error"),
        ("LIB/libcudart_static.a", None, "toolkit", "lacks libcudart_static.a"),
    ],
)
def test_toolkit(tmp_path, name, text, check, cause):
    original = found("toolkit")
    name = name.replace("LIB", "lib64" if (original / "lib64").exists() else "lib")
    toolkit = mirror(original, tmp_path / "cuda", {name: text, "targets": None})
    assert_only_fault(examine(env={"CUDA_PATH": toolkit}), check, cause, "reedcc toolkit install")


@pytest.mark.parametrize(("version", "cause"), [(11080, "too old"), (14000, "newer than")])
def test_toolkit_version(tmp_path, version, cause):
    headers = {
        "include/cuda_runtime_api.h": f"#define CUDART_VERSION {version}\n",
        "include/cuda.h": f"#define CUDA_VERSION {version}\n",
    }
    toolkit = mirror(found("toolkit"), tmp_path / "cuda", headers)
    assert_only_fault(examine(env={"CUDA_PATH": toolkit}), "toolkit", cause, "toolkit install")


@pytest.mark.parametrize(
    ("name", "text", "cause", "fix"),
    [
        ("lib/reedcc/reedcc-plugin.so", None, "reedcc-plugin.so is missing", "reinstall reedcc"),
        ("lib/reedcc/reedcc-plugin.so", "damaged", "cannot load the plugin", "scripts/build"),
        ("share/reedcc/overlay", None, "prelude.h is missing", "reinstall reedcc"),
    ],
)
def test_own_parts(tmp_path, name, text, cause, fix):
    prefix = mirror(BUILD, tmp_path / "reedcc", {name: text, "bin/reedcc": None})
    program = shutil.copy(REEDCC, prefix / "bin/reedcc")
    assert_only_fault(examine(program=program), "plugin", cause, fix)


@pytest.mark.parametrize(
    ("changes", "check", "cause", "fix"),
    [
        ({"bin/clang++": BROKEN_PROGRAM}, "clang", "libgone.so", "--reinstall clang-22"),
        ({"lib/clang/22/include": None}, "clang", "CUDA headers", "libclang-common-22-dev"),
        ({"bin/ld.lld": None}, "linker", "lld was not found", "lld-22"),
        ({"bin/ld.lld": BROKEN_PROGRAM}, "linker", "libgone.so", "lld-22"),
    ],
)
def test_llvm(tmp_path, changes, check, cause, fix):
    clang = found("clang")
    changes = {"bin/clang++": f'#!/bin/sh\nexec "{clang}" "$@"\n', **changes}
    llvm = mirror(clang.resolve().parent.parent, tmp_path / "llvm", changes)
    env = {"REEDCC_CLANG": llvm / "bin/clang++", "PATH": tmp_path, "CUDA_PATH": found("toolkit")}
    assert_only_fault(examine(env=env), check, cause, fix)


def test_newer_gcc_without_its_cxx_library(tmp_path):
    write(tmp_path, {"lib/gcc/x86_64-linux-gnu/15/crtbegin.o": ""})
    report = examine("-Xcompiler", f"--gcc-toolchain={tmp_path}")
    assert_only_fault(report, "c++-library", "/15, which has no C++ library", "libstdc++-15-dev")


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    source = Path(__file__).with_name("mock_driver.c")
    run("cc", "-shared", "-fPIC", source, "-o", folder / "libcuda.so.1")
    return {"LD_LIBRARY_PATH": folder}


@pytest.mark.parametrize(
    ("env", "check", "cause", "fix"),
    [
        ({"MOCK_VERSION": 11040}, "driver", "up to CUDA 11.4", "update NVIDIA's driver"),
        ({"MOCK_STATUS": 803}, "driver", "different versions", "reboot"),
        ({"MOCK_STATUS": 34}, "driver", "stub", "LD_LIBRARY_PATH"),
        ({"MOCK_CAPABILITY": 35}, "gpu", "Mock GPU, sm_35, is older", "sm_50"),
        ({}, "run", "a small CUDA program fails: cudaError", "nvidia-smi"),
    ],
)
def test_driver_and_gpu(driver, env, check, cause, fix):
    assert_only_fault(examine(env={**driver, **env}), check, cause, fix, can_build=True)


def test_no_gpu_is_healthy(driver):
    env = {**driver, "MOCK_STATUS": 100, "CUDA_VISIBLE_DEVICES": "-1"}
    report = examine(env=env)
    assert (report["healthy"], report["canBuild"], report["canRun"]) == (True, True, False)
    assert report["gpu"]["fix"] == "unset CUDA_VISIBLE_DEVICES"
    assert run(REEDCC, "doctor", env=env).stdout.endswith("to be run on another.\n")


def test_old_cmake_and_unwritable_cache_only_warn(tmp_path):
    write(tmp_path, {"cmake": "#!/bin/sh\necho cmake version 3.16.3\n", "file": ""})
    (tmp_path / "cmake").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "REEDCC_CACHE_DIR": tmp_path / "file/cache"}
    report = examine(env=env)
    assert report["healthy"] and report["canBuild"]
    assert report["cmake"]["status"] == report["cache"]["status"] == "warning"
    assert "is CMake 3.16" in report["cmake"]["detail"]
    assert "cannot be written" in report["cache"]["detail"]
