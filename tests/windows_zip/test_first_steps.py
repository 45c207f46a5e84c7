"""From the unpacked zip to built projects."""

import json
import shutil

import pytest
from harness import ROOT
from ide.support import TEMPLATES
from windows.support import NO_DRIVER, holds_device_code, imported_dlls


def test_it_holds_nothing_of_nvidias(machine):
    names = {path.name.lower() for path in machine.bundle.rglob("*")}
    assert "reedcc-plugin.dll" in names
    nvidias = ("ptxas", "nvlink", "fatbinary", "cudart", "libdevice.1", "cuda_runtime")
    assert not [name for name in names if name.startswith(nvidias)]


def test_doctor_passes(machine):
    report = json.loads(machine.reedcc("doctor", "--json").stdout)
    assert report["canBuild"] and not report["canRun"]


@pytest.mark.parametrize("template", TEMPLATES)
def test_template_builds_as_dev_cpp_builds_it(machine, keep, template):
    folder = machine.home / f"my {template}"
    machine.reedcc("new", folder.name, "--template", template, cwd=machine.home)
    assert list(folder.glob("*.dev"))

    def make(goal):
        # Dev-C++ has neither the zip on its PATH nor a shell but cmd.exe.
        line = rf"..\reedcc\bin\mingw32-make.exe -f my_{template}.dev.mk {goal}"
        return machine.run_bare("cmd", "/c", line, cwd=folder).stdout

    make("all")
    assert "Nothing to be done" in make("all")
    program = folder / "app.exe"
    assert not [name for name in imported_dlls(program) if name.startswith("lib")]
    if "nvcuda.dll" not in imported_dlls(program):
        assert holds_device_code(program)
        done = machine.run_bare(program, check=False)
        assert NO_DRIVER in done.stdout + done.stderr
    keep(program, f"projects/zip-{template}.exe")
    make("clean")
    assert not program.exists()


@pytest.mark.parametrize("project", ["cmake-language", "cmake-separable"])
def test_cmake_project_builds_unchanged(machine, cmake, keep, project):
    folder = shutil.copytree(ROOT / "tests/projects" / project, machine.home / project)
    machine.reedcc("env", cmake, "-B", "build", "-DCMAKE_CUDA_COMPILER=clang++", cwd=folder)
    machine.run_bare(cmake, "--build", "build", cwd=folder)
    assert holds_device_code(folder / "build/app.exe")
    keep(folder / "build/app.exe", f"projects/zip-{project}.exe")


@pytest.mark.parametrize("fault", ["lost source", "moved zip"])
def test_dev_cpp_sees_makes_own_failures_and_has_no_old_program(machine, tmp_path, fault):
    machine.reedcc("new", "lab", cwd=tmp_path)
    folder = tmp_path / "lab"
    make = [machine.bundle / "bin/mingw32-make.exe", "-f", "lab.dev.mk", "all"]
    machine.run_bare(*make, cwd=folder)
    assert (folder / "app.exe").exists()
    if fault == "lost source":
        (folder / "main.cu").unlink()
    else:
        make.append("COMPILER=C:/moved/reedcc.exe")
    done = machine.run_bare(*make, cwd=folder, check=False)
    assert "reedcc: error: " in done.stdout + done.stderr
    assert not (folder / "app.exe").exists()


def test_clangd_reads_a_new_project(machine):
    machine.reedcc("new", "edited", cwd=machine.home)
    folder = machine.home / "edited"
    check = [machine.bundle / "bin/clangd.exe", "--check=main.cu", "--check-locations=false"]
    assert "0 errors" in machine.run(*check, cwd=folder).stderr
    with open(folder / "main.cu", "a") as source:
        source.write("__global__ void wrong() { undeclared; }\n")
    assert "undeclared" in machine.run(*check, cwd=folder, check=False).stderr


def test_new_gives_commands_for_cmd_and_a_project_that_needs_no_path(machine):
    said = machine.reedcc("new", "my hello", cwd=machine.home).stdout
    assert '  cd "my hello"\n  mingw32-make run\n' in said
    settings = machine.home / "my hello/.vscode"
    assert not (settings / "launch.json").exists()
    assert "bin/clangd.exe" in json.loads((settings / "settings.json").read_text())["clangd.path"]
    build = json.loads((settings / "tasks.json").read_text())["tasks"][0]
    machine.run_bare(build["windows"]["command"], *build["args"], cwd=settings.parent)
    assert holds_device_code(settings.parent / "app.exe")


def test_env_prints_settings_for_cmd(machine):
    script = machine.reedcc("env").stdout
    assert all(line.startswith('set "') for line in script.splitlines())
    assert "libexec\\reedcc;" in script and '%PATH%"' in script


def test_advice_on_variables_is_for_cmd(machine, tmp_path):
    (tmp_path / "a.cu").write_text("")
    done = machine.reedcc("-c", "a.cu", cwd=tmp_path, env={"CUDA_PATH": "C:/none"}, check=False)
    assert "`set CUDA_PATH=`" in done.stderr and "unset" not in done.stderr


def test_output_to_the_null_device_is_dropped(machine, tmp_path):
    (tmp_path / "a.cu").write_text("__global__ void kernel() {}\nint main() {}\n")
    for phase in (["-c"], []):
        machine.reedcc(*phase, "a.cu", "-o", "NUL", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["a.cu"]
