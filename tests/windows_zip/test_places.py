"""Users' names, shares, long paths and virus scanners, which a tidy Wine prefix lacks."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import run
from windows.support import OBJDUMP, holds_device_code

# Wine takes these variables from its registry, and a working folder from Linux, so a Windows
# program must set them.
LAUNCH = """
import json, os, subprocess, sys
variables, folder, command = json.loads(sys.argv[1])
os.chdir(folder)
sys.exit(subprocess.call(command, env=os.environ | variables))
"""


class User:
    """Has the zip, the toolkit, the cache and the temporary files under one folder."""

    def __init__(self, machine, folder, windows_path):
        self.machine, self.folder, self.home = machine, folder, windows_path
        self.bundle = rf"{self.home}\reedcc"
        (toolkits,) = machine.prefix.glob("drive_c/users/*/AppData/Local/reedcc/toolkits")
        shutil.copytree(machine.bundle, folder / "reedcc", copy_function=os.link)
        shutil.copytree(toolkits, folder / "Local/reedcc/toolkits", copy_function=os.link)
        (folder / "Temp").mkdir()
        self.variables = {
            "USERPROFILE": self.home,
            "LOCALAPPDATA": rf"{self.home}\Local",
            "TEMP": rf"{self.home}\Temp",
            "TMP": rf"{self.home}\Temp",
        }

    def run(self, program, *arguments, cwd=None):
        command = [rf"{self.bundle}\bin\{program}.exe", *arguments]
        order = json.dumps([self.variables, cwd or self.home, command])
        python = self.machine.bundle / "libexec/python/python.exe"
        return self.machine.run_bare(python, "-c", LAUNCH, order)

    def build_new_project(self, name="lab"):
        project = rf"{self.home}\{name}"
        said = self.run("reedcc", "new", project, "--template", "library").stdout
        assert f'pushd "{project}"' in said
        program = self.folder / name / "app.exe"
        built = self.run("mingw32-make", "-f", f"{name}.dev.mk", "all", cwd=project)
        assert holds_device_code(program) and built.stderr == ""
        assert "Nothing to be done" in self.run("mingw32-make", cwd=project).stdout
        checked = self.run("clangd", "--check=main.cpp", "--check-locations=false", cwd=project)
        assert "0 errors" in checked.stderr
        self.run("mingw32-make", "clean", cwd=project)
        assert not program.exists()
        assert list(self.folder.glob("Local/cache/reedcc/*/**/*.pch"))
        assert not list(self.folder.glob("Temp/reedcc-*"))


def test_no_short_name_is_asked_for(machine):
    """Wine has one for every file, so this stands for a volume that has none."""
    for program in ("reedcc.exe", "mingw32-make.exe"):
        imports = run(OBJDUMP, "-p", machine.bundle / "bin" / program).stdout
        assert "CreateProcess" in imports and "GetShortPathName" not in imports


@pytest.mark.parametrize("name", ["O'Neil", "R&D", "reedcc(1)", "José García, Jr", "张三"])
def test_any_user_name_serves_for_the_zip_the_project_and_temp(machine, name):
    user = User(machine, machine.prefix / "drive_c/users" / name, rf"C:\users\{name}")
    user.build_new_project()
    assert (user.folder / "lab/lab.dev.mk").read_text().isascii()


def test_dev_cpp_finds_the_zip_in_a_home_beyond_ascii_from_another_drive(machine, tmp_path):
    user = User(machine, machine.prefix / "drive_c/users/Zoë O'Hara", r"C:\users\Zoë O'Hara")
    project = f"Z:{tmp_path}/lab"
    user.run("reedcc", "new", project)
    assert (tmp_path / "lab/lab.dev.mk").read_text().isascii()
    user.run("mingw32-make", "-f", "lab.dev.mk", "all", cwd=project)
    assert holds_device_code(tmp_path / "lab/app.exe")


def test_project_toolkit_cache_and_temp_may_lie_on_a_share(machine):
    share = machine.prefix / "dosdevices/unc/server/share"
    user = User(machine, share / "pupil", r"\\server\share\pupil")
    # Wine 8 tells a program on a share a wrong path for itself, so the zip stays on a drive.
    user.bundle = f"Z:{machine.bundle}"
    user.build_new_project()
    assert not (machine.prefix / "drive_c/server").exists()
    (user.folder / "a.cu").write_text("#include <own.h>\n__device__ int value = VALUE;\n")
    for value in ("1111", "1111", "2222"):
        (user.folder / "own.h").write_text(f"#include <bitset>\n#define VALUE {value}\n")
        ptx = user.run("reedcc", "-ptx", rf"{user.home}\a.cu", "-I", user.home, "-o", "-").stdout
        assert f"value = {value}" in ptx


def test_sources_outputs_cache_and_data_may_have_long_paths(machine):
    user = User(machine, machine.prefix / "drive_c/long", r"C:\long")
    deep = "/".join(["a folder with a long name"] * 12)
    (user.folder / deep).mkdir(parents=True)
    # Wine 8 starts no program that has a long path, so the toolkit stays where it is.
    (toolkit,) = user.folder.glob("Local/reedcc/toolkits/13*")
    user.variables["CUDA_PATH"] = f"C:/long/Local/reedcc/toolkits/{toolkit.name}"
    user.variables["LOCALAPPDATA"] = f"C:/long/{deep}/Local"
    project = f"C:/long/{deep}/lab"
    user.run("reedcc", "new", project)
    user.run("reedcc", "-dc", f"{project}/main.cu", "-o", f"{project}/main.o")
    user.run("reedcc", f"{project}/main.o", "-o", f"{project}/app.exe")
    assert holds_device_code(user.folder / deep / "lab/app.exe")
    assert list((user.folder / deep).glob("Local/cache/reedcc/*/**/*.pch"))


def test_a_scanner_that_holds_new_files_fails_no_build(machine, tmp_path):
    scanner = tmp_path / "scanner.exe"
    machine.reedcc(f"Z:{Path(__file__).with_name('scanner.c')}", "-o", f"Z:{scanner}")
    folder = tmp_path / "scanned"
    (folder / "temp").mkdir(parents=True)
    scanning = subprocess.Popen(machine.command(scanner), cwd=folder, stdout=subprocess.PIPE)
    places = {"REEDCC_CACHE_DIR": f"Z:{folder}/cache", "WINETMP": f"Z:{folder}/temp"}
    try:
        machine.reedcc("new", "lab", "--template", "library", cwd=folder)
        for goal in ("all", "clean", "all"):
            machine.run("mingw32-make", goal, cwd=folder / "lab", env=places)
        machine.reedcc("toolkit", "install", env={"REEDCC_DATA_DIR": f"Z:{folder}/data"})
    finally:
        (folder / "stop").touch()
        held = int(scanning.communicate()[0])
    assert held > 100 and holds_device_code(folder / "lab/app.exe")
