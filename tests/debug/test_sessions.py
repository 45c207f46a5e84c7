"""cuda-gdb and compute-sanitizer say the same of reedcc's build as of nvcc's."""

import re
import shutil
from pathlib import Path

import pytest
from harness import REEDCC, needs_gpu, run

HERE = Path(__file__).parent
TOOLS = ("nvcc", "cuda-gdb", "compute-sanitizer")
pytestmark = [
    needs_gpu,
    pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}"),
]


def build_both(folder, *flags):
    programs = [folder / "by-nvcc", folder / "by-reedcc"]
    for compiler, program in zip(("nvcc", REEDCC), programs, strict=True):
        run(compiler, "-arch=native", *flags, "frames.cu", "-o", program, cwd=HERE)
    return programs


def session_of(program):
    """The stops, frames, source lines and values, without what differs from build to build."""
    commands = (HERE / "session.gdb").read_text().splitlines()
    options = [word for command in commands for word in ("-ex", command)]
    printed = run("cuda-gdb", "-batch", "-nx", *options, program, cwd=HERE).stdout
    printed = re.sub(r"0x[0-9a-f]{3,} in ", "", printed)
    printed = re.sub(r"0x[0-9a-f]{3,}", "ADDRESS", printed)
    # Where a reference itself lives.
    printed = re.sub(r"@generic (?=\w)| @(generic|register|local)", "", printed)
    printed = re.sub(r"(hit Breakpoint \d+)\.\d+", r"\1", printed)
    return re.findall(r"^(?:\$\d+ = |#\d|\d+\t|.*hit Breakpoint).*", printed, re.MULTILINE)


def test_a_session_shows_the_same(tmp_path):
    reference, candidate = map(session_of, build_both(tmp_path, "-g", "-G"))
    assert sum(line.startswith("$") for line in reference) == (
        HERE / "session.gdb"
    ).read_text().count("\nprint ")
    assert candidate == reference


@pytest.mark.parametrize("flag", ["-G", "-lineinfo"])
def test_the_sanitizer_names_the_same_lines(tmp_path, flag):
    reference, candidate = (
        set(
            re.findall(
                r"frames\.cu:\d+", run("compute-sanitizer", program, "fault", check=False).stdout
            )
        )
        for program in build_both(tmp_path, flag)
    )
    assert candidate == reference != set()
