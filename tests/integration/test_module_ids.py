"""Relocatable code names each file's module, and no two names may clash."""

import re
import shutil
from pathlib import Path

import pytest
from harness import reedcc, run

SOURCE = '#include "step.h"\nstatic __global__ void kernel(int* out) { *out = STEP; }\n'
SOURCE += "static int launched = (kernel<<<1, 1>>>(nullptr), 0);\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("main.cpp").write_text("int main() {}\n")


def compile_in(folder, *flags, source=SOURCE, step=1):
    """As recursive make does: in the file's own folder, by the same command."""
    Path(folder).mkdir(parents=True)
    Path(folder, "kernel.cu").write_text(source)
    Path(folder, "step.h").write_text('#include "deep/value.h"\n')
    Path(folder, "deep").mkdir()
    Path(folder, "deep/value.h").write_text(f"#define STEP {step}\n")
    reedcc("-dc", "-Xcompiler", "-fPIC", "kernel.cu", *flags, cwd=folder)
    return Path(folder, "kernel.o")


def module_id(path):
    return re.search(r"__fatbinwrap(\w+)", run("nm", path).stdout)[1]


@pytest.mark.parametrize("difference", [{"source": SOURCE + "int other;\n"}, {"step": 2}])
def test_files_of_one_name_link_into_one_program(difference):
    first, second = compile_in("a"), compile_in("b", **difference)
    assert module_id(first) != module_id(second)
    reedcc("main.cpp", first, second)


def test_another_checkout_gives_the_same_object():
    without_cache = {"REEDCC_NO_CACHE": "1"}
    compile_in("one")
    shutil.copytree("one", "elsewhere/two")
    for folder in ("one", "elsewhere/two"):
        reedcc("-dc", "kernel.cu", f"-I{Path(folder).resolve()}", cwd=folder, env=without_cache)
    assert Path("one/kernel.o").read_bytes() == Path("elsewhere/two/kernel.o").read_bytes()


def test_files_that_are_the_same_in_everything_are_told_apart_by_a_seed():
    first = compile_in("a")
    assert "-frandom-seed" in reedcc("main.cpp", first, compile_in("b"), check=False).stderr
    reedcc("main.cpp", first, compile_in("c", "-frandom-seed=c"))


def test_two_shared_libraries_can_each_hold_a_copy_of_one_module():
    module = compile_in("a")
    for library in ("libone.so", "libtwo.so"):
        reedcc("-shared", module, "-o", library)
    libraries = ["-Xlinker", "--no-as-needed,-rpath=.", "-L.", "-lone", "-ltwo"]
    reedcc("main.cpp", *libraries, "--run")
