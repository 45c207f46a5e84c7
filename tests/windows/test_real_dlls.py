"""Programs that are linked to NVIDIA's own cudart DLL, and started under Wine."""

import json
import shutil
from pathlib import Path

import pytest
from examples import build_example
from harness import REEDCC, ROOT, reedcc, run
from windows.support import CASES, NO_DRIVER, TARGET, TOOLCHAIN, imported_dlls, needs_mingw

pytestmark = needs_mingw
LIBRARY = CASES / "parts" / "square.cu"
CALLER = CASES / "parts" / "square-caller.cu"
UCRT_PACKAGES = [
    "libstdcxx-devel_win-64=15",
    "libgcc-devel_win-64=15",
    *(f"mingw-w64-ucrt-x86_64-{part}-git=12" for part in ("crt", "headers", "winpthreads")),
]


@pytest.fixture(autouse=True)
def environment(windows_toolkit, monkeypatch):
    for name, value in windows_toolkit.items():
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my café").mkdir()
    return tmp_path / "my café"


@pytest.fixture(scope="module")
def ucrt_sysroot():
    """conda-forge's MinGW-w64, in the layout that clang knows. Debian 12 has none for UCRT."""
    root = ROOT / ".deps" / "mingw-ucrt"
    target = root / "x86_64-w64-mingw32"
    if not (target / "include").exists():
        if not shutil.which("micromamba"):
            pytest.skip("no micromamba to get a MinGW-w64 for UCRT with")
        run(
            "micromamba",
            "create",
            "-y",
            "--no-deps",
            "-c",
            "conda-forge",
            "-p",
            root,
            *UCRT_PACKAGES,
        )
        shutil.copytree(target / "sysroot/usr/lib", target / "lib", dirs_exist_ok=True)
        (target / "include").symlink_to("sysroot/usr/include")
    return root


def calls_the_library(done):
    """The library's exception arrived, and then its first CUDA call failed without a crash."""
    return done.returncode == 1 and done.stdout.startswith("caught") and "cudaMalloc" in done.stdout


@pytest.mark.parametrize("flags", [[], ["-cudart", "shared"], ["-ccbin", "x86_64-w64-mingw32-g++"]])
def test_a_program_starts_and_reports_that_there_is_no_driver(flags, folder, wine):
    build_example("saxpy", folder, TARGET, *flags)
    assert sorted(path.name for path in folder.iterdir()) == ["cudart64_13.dll", "saxpy.exe"]
    done = wine(folder / "saxpy.exe")
    assert done.returncode == 77 and "no NVIDIA driver" in done.stdout


def test_error_texts_are_never_null(folder, wine):
    (folder / "a.cpp").write_text(
        "#include <cuda_runtime.h>\n#include <cuda/std/cstdlib>\n#include <iostream>\n"
        "int main() { std::cout << cudaGetErrorString(cudaFree(nullptr)); }\n"
    )
    reedcc(TARGET, "a.cpp", cwd=folder)
    assert NO_DRIVER in wine(folder / "a.exe").stdout


def test_a_ucrt_program_starts(ucrt_sysroot, folder, wine):
    reedcc(TARGET + "ucrt", "--sysroot", ucrt_sysroot, LIBRARY, CALLER, cwd=folder)
    dlls = imported_dlls(folder / "a.exe")
    assert "api-ms-win-crt-stdio-l1-1-0.dll" in dlls and "msvcrt.dll" not in dlls
    assert calls_the_library(wine(folder / "a.exe"))


def test_a_dll_with_kernels_loads(folder, wine):
    reedcc(TARGET, "-shared", LIBRARY, "-o", "square", cwd=folder)
    reedcc(TARGET, CALLER, "square.dll", cwd=folder)
    assert calls_the_library(wine(folder / "a.exe"))


@pytest.mark.parametrize("naming", [["libsquare.a"], ["-L.", "-lsquare"], ["thin.a"]])
def test_relocatable_code_in_an_archive_reaches_the_device_link(naming, folder, wine):
    reedcc(TARGET, "-dc", LIBRARY, cwd=folder)
    reedcc(TARGET, "-lib", "square.o", "-o", "libsquare.a", cwd=folder)
    run("x86_64-w64-mingw32-ar", "crsT", "thin.a", "square.o", cwd=folder)
    reedcc(TARGET, "-rdc=true", CALLER, *naming, cwd=folder)
    assert calls_the_library(wine(folder / "a.exe"))


def test_a_users_own_dll_is_left_alone(folder):
    (folder / "cudart64_13.dll").write_text("mine")
    assert "is not the toolkit's" in reedcc(TARGET, LIBRARY, "-shared", cwd=folder).stderr
    assert (folder / "cudart64_13.dll").read_text() == "mine"


def test_a_toolkit_from_nvidias_installer_is_found(folder, linux_toolkit):
    wheels = Path(json.loads(reedcc("toolkit", "show", TARGET).stdout)["root"])
    root = folder / "v13.0"
    (root / "bin").mkdir(parents=True)
    for name, place in {"include": "include", "lib": "lib", "bin/x64": "bin/x86_64"}.items():
        (root / name).symlink_to(wheels / place)
    # As Makefiles written for nvcc do, this names the folder of the libraries for MSVC.
    flags = [f"-L{root}/lib/x64", "-lcudart", "--cuda-path", root]
    build_example("saxpy", folder, TARGET, *flags, env=linux_toolkit)
    assert (folder / "cudart64_13.dll").exists()


def test_cmake_builds_a_dll_and_its_caller(folder, wine):
    configure = ["cmake", ROOT / "tests/windows/project", "--toolchain", TOOLCHAIN, "-G", "Ninja"]
    configure += ["-DCMAKE_CUDA_COMPILER=clang++", f"-DREEDCC_PROGRAM={REEDCC}"]
    run(*configure, cwd=folder)
    assert "cache to be deleted" not in run(*configure, cwd=folder).stderr
    run("cmake", "--build", folder)
    assert calls_the_library(wine(folder / "app.exe"))
