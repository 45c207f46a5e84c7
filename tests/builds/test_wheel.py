"""The wheel is all that a Python environment needs."""

import shutil
import sys
import zipfile

import pytest
from builds.support import bare_environment
from harness import ROOT, full_only, reedcc, run

EXAMPLE = ROOT / "kernels" / "examples" / "complex_sum.cu"
NO_GPU = 77


def new_environment(folder, requirement):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    run(*pip, "install", "-q", requirement, timeout=3600)
    return folder


def check_example(environment, folder):
    """Builds with nothing from outside the environment but the system's C++ library."""
    program, env = environment / "bin" / "reedcc", bare_environment()
    built = run(program, EXAMPLE, "-o", folder / "example", env=env)
    assert (built.stdout, built.stderr) == ("", "")
    assert run(folder / "example", check=False).returncode in (0, NO_GPU)
    plan = run(program, "--dryrun", EXAMPLE, env=env).stderr
    assert f"{environment}/lib/reedcc/llvm/bin/clang++" in plan
    assert f"{environment}/lib/reedcc/llvm/bin/ld.lld" in plan
    assert "site-packages/nvidia/cu13/bin/ptxas" in plan
    assert "/usr/lib/llvm" not in plan and "/usr/local/cuda" not in plan


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(ROOT / "scripts" / "build-wheel", folder)
    (built,) = folder.iterdir()
    return built


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    return new_environment(tmp_path_factory.mktemp("python") / "my env", f"{wheel}[cu13]")


def test_it_is_small_and_holds_the_licences(wheel):
    assert wheel.stat().st_size <= 100e6
    version = reedcc("--version").stdout.split()[1].rstrip(":")
    assert wheel.name.startswith(f"reedcc-{version}-py3-none-manylinux_2_")
    assert f"\n## {version}\n" in (ROOT / "CHANGELOG.md").read_text()
    with zipfile.ZipFile(wheel) as archive:
        licences = " ".join(name for name in archive.namelist() if "/licences/" in name)
    for part in ("llvm", "clang", "zstd", "cli11", "json", "xxhash"):
        assert part in licences


def test_it_builds_the_example(environment, tmp_path):
    assert (environment / "bin" / "reedcc").read_bytes().startswith(b"\x7fELF")
    check_example(environment, tmp_path)


def test_its_programs_load_only_the_systems_own_libraries(environment):
    system = (
        "libc.",
        "libm.",
        "libz.",
        "libstdc++.",
        "libgcc_s.",
        "libdl.",
        "libpthread.",
        "librt.",
    )
    for program in (environment / "lib/reedcc/llvm/bin").iterdir():
        for line in run("ldd", program).stdout.splitlines():
            if "=>" in line and str(environment) not in line:
                assert line.strip().startswith(system), line


def test_the_other_names_work(environment, tmp_path):
    (tmp_path / "a.cu").write_text("__global__ void kernel() {}\n")
    switched = [environment / "bin" / "reedcc", "env"]
    for command in (["nvcc", "-lib", "a.cu"], ["clang++", "-c", "a.cu"]):
        run(*switched, *command, cwd=tmp_path, env=bare_environment())
    assert "get reedcc" in run(*switched, "reedcc", "doctor", env=bare_environment()).stdout


@full_only
def test_an_install_from_git_outlives_the_checkout(tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", "-q", ROOT.as_uri(), clone)
    environment = new_environment(
        tmp_path / "my env", f"reedcc[cu13] @ git+file://localhost{clone}"
    )
    shutil.rmtree(clone)
    check_example(environment, tmp_path)
