"""No output is lost in silence, and none takes the place of a file that the command reads."""

import subprocess
from pathlib import Path

import pytest
from harness import REEDCC, reedcc, run

PRECIOUS = "int precious;\n"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.cu").write_text("__global__ void kernel() {}\n")


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize(
    "arguments", ["-E a.cu", "-M a.cu", "-ptx a.cu -o -", "--version", "options", "toolkit show"]
)
def test_a_failed_write_to_standard_output_is_an_error(arguments, redirection):
    done = run("sh", "-c", f'"$0" {arguments} {redirection}', REEDCC, check=False)
    assert done.returncode == 1 and "cannot write to standard output" in done.stderr


def test_a_reader_that_stops_early_gets_no_message():
    done = subprocess.run(["sh", "-c", '"$0" -E a.cu | head -n 1', REEDCC], capture_output=True)
    assert done.stdout.startswith(b"# 1") and not done.stderr


@pytest.mark.parametrize(
    ("header", "source", "flags"),
    [
        ("k.cuh", '#include "k.cuh"', "-o k.cuh"),
        ("table", '#define NAME "table"\n#include NAME', "-c -o ./table"),
        ("k.cuh", '#ifdef __CUDA_ARCH__\n#include "k.cuh"\n#endif', "-ptx -o k.cuh"),
        ("k.cuh", '#include "k.cuh"', "-E -o k.cuh"),
        ("a.d", '#include "a.d"', "-c -MMD"),
        ("a.ptx", '#include "a.ptx"', "-c --keep"),
        ("forced", "", "-include forced -c --time forced"),
        ("system", "#include <system>", "-isystem . -x c++ -c -MMD -MF system"),
    ],
)
def test_no_output_replaces_a_header_that_is_read(header, source, flags):
    Path(header).write_text(PRECIOUS)
    Path("a.cu").write_text(source + "\nint main() {}\n")
    done = reedcc("a.cu", *flags.split(), check=False)
    assert done.returncode == 1 and "would overwrite" in done.stderr and header in done.stderr
    assert Path(header).read_text() == PRECIOUS


def test_a_header_is_protected_under_its_other_name():
    Path("real").write_text(PRECIOUS)
    Path("link.h").symlink_to("real")
    Path("a.cu").write_text('#include "link.h"\n')
    assert "would overwrite" in reedcc("-c", "a.cu", "-o", "real", check=False).stderr


def test_a_generated_header_can_be_made_again():
    Path("made.h").write_text("old\n")
    Path("a.cu").write_text('#ifndef MAKING\n#include "made.h"\n#endif\nint fresh;\n')
    reedcc("-E", "-DMAKING", "a.cu", "-o", "made.h")
    assert "int fresh;" in Path("made.h").read_text()
