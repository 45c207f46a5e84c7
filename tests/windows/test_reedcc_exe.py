"""The driver itself, cross-built and run under Wine."""

import os

import pytest
from harness import BUILD, ROOT, run
from windows.support import TOOLCHAIN, imported_dlls, needs_mingw

pytestmark = needs_mingw
TREE = BUILD / "windows"
DRIVER = TREE / "bin" / "reedcc.exe"


@pytest.fixture(scope="module", autouse=True)
def cross_build():
    if not (ROOT / ".deps/cpp-filesystem/include").exists():
        pytest.skip("no cpp-filesystem; scripts/test gets it with micromamba or conda")
    # An empty REEDCC_PROGRAM spares the toolchain file its search for a toolkit.
    run(
        "cmake",
        "-S",
        ROOT,
        "-B",
        TREE,
        "-G",
        "Ninja",
        "--toolchain",
        TOOLCHAIN,
        "-DREEDCC_PROGRAM=",
        "-DREEDCC_BUILD_PLUGIN=OFF",
        "-DCMAKE_BUILD_TYPE=None",
    )
    run("cmake", "--build", TREE, "--parallel", os.cpu_count(), timeout=3000)


def test_it_needs_only_windows_own_dlls():
    assert imported_dlls(DRIVER) <= {"kernel32.dll", "msvcrt.dll", "shell32.dll", "advapi32.dll"}


def test_the_unit_tests_pass(wine):
    done = wine(TREE / "bin" / "unit_tests.exe")
    assert done.returncode == 0 and "All tests passed" in done.stdout, done.stdout


def test_it_reads_any_letters_in_arguments_and_variables(wine, tmp_path):
    toolkit = tmp_path / "my 日本" / "toolkits" / "13.0.2-windows"
    toolkit.mkdir(parents=True)
    (toolkit / "reedcc-toolkit.json").write_text(
        '{"format": 1, "release": "13.0.2", "system": "windows", "packages": {}}'
    )
    data = {"REEDCC_DATA_DIR": "Z:" + str(toolkit.parent.parent).replace("/", "\\")}
    assert f"Z:{toolkit}" in wine(DRIVER, "toolkit", "list", env=data).stdout
    assert "no library called é日" in wine(DRIVER, "toolkit", "install", "é日", env=data).stderr
    assert wine(DRIVER, "toolkit", "remove", "13", env=data).returncode == 0
    assert not toolkit.exists()
