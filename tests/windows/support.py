"""What the tests of Windows programs share."""

import re
import shutil

import pytest
from harness import ROOT, run

TARGET = "--target=x86_64-w64-mingw32"
CASES = ROOT / "tests" / "windows" / "cases"
TOOLCHAIN = ROOT / "toolchains" / "mingw.cmake"
OBJDUMP = "x86_64-w64-mingw32-objdump"
NO_DRIVER = "no CUDA driver is installed"

needs_mingw = pytest.mark.skipif(not shutil.which(OBJDUMP), reason="no MinGW-w64")


def wine_settings(prefix):
    return {
        "WINEPREFIX": prefix,
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "DISPLAY": None,
        "LC_ALL": "C.UTF-8",
    }


def imported_dlls(program):
    return {
        name.lower() for name in re.findall(r"DLL Name: (\S+)", run(OBJDUMP, "-p", program).stdout)
    }


def holds_device_code(program):
    contents = program.read_bytes()
    fatbin_magic = bytes.fromhex("50ed55ba")
    return fatbin_magic in contents and b"the device code goes here" not in contents
