"""Finding the toolkit and clang, and building with no part of nvcc at hand."""

import json
import os
from pathlib import Path

import pytest
from examples import EXAMPLES, build_example
from harness import reedcc

TOOLKIT = json.loads(reedcc("toolkit", "show").stdout)
REAL = Path(TOOLKIT["root"])
INCLUDE = Path(TOOLKIT["includeFolders"][0])
LIBRARIES = Path(TOOLKIT["libraryFolders"][-1])
# Where each layout has its programs, and its headers and libraries.
LAYOUTS = {
    "nvidia": (".", ".", "lib64"),
    "conda": (".", "targets/x86_64-linux", "lib"),
    "wheels": ("lib/python3.12/site-packages/nvidia/cu13",) * 2 + ("lib",),
}


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def make_toolkit(root, layout="nvidia"):
    programs, files, libraries = LAYOUTS[layout]
    for name in ("bin/ptxas", "bin/fatbinary", "bin/nvlink", "nvvm/libdevice"):
        link(root / programs / name, REAL / name)
    link(root / files / "include", INCLUDE)
    link(root / files / libraries, LIBRARIES)
    return root


@pytest.fixture(scope="module")
def without_nvcc(tmp_path_factory):
    root = make_toolkit(tmp_path_factory.mktemp("toolkit") / "CUDA é")
    path = [folder for folder in os.get_exec_path() if not Path(folder, "nvcc").exists()]
    return {"CUDA_PATH": root, "PATH": os.pathsep.join(path)}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_builds_without_nvcc(name, without_nvcc, tmp_path):
    program = build_example(name, tmp_path, "-arch=sm_90", env=without_nvcc)
    assert b".nv_fatbin" in program.read_bytes()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("variable", ["CUDA_PATH", "CUDA_HOME"])
def test_each_layout_is_found(layout, variable, tmp_path):
    environment = {"CUDA_PATH": None, variable: make_toolkit(tmp_path, layout)}
    plan = reedcc("--dryrun", "a.cu", env=environment).stderr
    assert str(tmp_path / LAYOUTS[layout][0] / "bin/ptxas") in plan
    assert f"-isystem {tmp_path / LAYOUTS[layout][1] / 'include'} " in plan


def refusal(*flags, **options):
    done = reedcc("--dryrun", "a.cu", *flags, check=False, **options)
    assert done.returncode == 1 and "fix: " in done.stderr
    return done.stderr


def test_another_toolkits_headers_may_come_first(tmp_path):
    for header in INCLUDE.iterdir():
        link(tmp_path / "other" / header.name, header)
    (tmp_path / "a.cu").write_text(
        "#include <curand_kernel.h>\n"
        "__global__ void draw(curandStateMtgp32* state, unsigned* out) { *out = curand(state); }\n"
    )
    assert reedcc("-Iother", "-c", "a.cu", cwd=tmp_path).stderr == ""


def test_a_named_toolkit_is_never_passed_over(tmp_path):
    assert "holds no CUDA toolkit" in refusal("--cuda-path", tmp_path)
    assert "CUDA_PATH names" in refusal(env={"CUDA_PATH": tmp_path / "gone"})


def test_a_missing_piece_is_named(tmp_path):
    (make_toolkit(tmp_path) / "nvvm/libdevice").unlink()
    assert "libdevice" in refusal("--cuda-path", tmp_path)


@pytest.mark.parametrize(("version", "cause"), [(14000, "newer than clang"), (11080, "too old")])
def test_a_toolkit_of_another_age_is_refused(version, cause, tmp_path):
    include = make_toolkit(tmp_path) / "include"
    include.unlink()
    link(include / "cuda_runtime.h", INCLUDE / "cuda_runtime.h")
    (include / "cuda_runtime_api.h").write_text(f"#define CUDART_VERSION  {version}\n")
    assert cause in refusal("--cuda-path", tmp_path)


def test_a_wrong_clang_is_refused():
    assert "does not exist" in refusal(env={"REEDCC_CLANG": "/no/clang++"})
    assert "is not clang 22" in refusal(env={"REEDCC_CLANG": "/bin/sh"})


def test_advice_for_an_old_cuda_path_takes_it_out_of_the_way(tmp_path):
    (make_toolkit(tmp_path) / "nvvm/libdevice").unlink()
    said = refusal(env={"CUDA_PATH": tmp_path, "CUDA_HOME": tmp_path})
    assert "unset CUDA_PATH and CUDA_HOME and run `reedcc toolkit install`" in said


def test_programs_find_the_libraries_of_an_installed_toolkit(tmp_path):
    manifest = {"format": 1, "release": "13.0.2", "system": "linux", "packages": {}}
    (make_toolkit(tmp_path) / "reedcc-toolkit.json").write_text(json.dumps(manifest))
    plan = reedcc("--dryrun", "a.cu", "--cuda-path", tmp_path).stderr
    assert f"-rpath -Xlinker {tmp_path}/lib64" in plan
