"""What a -G build tells a debugger, as far as that shows without a GPU."""

import re
from pathlib import Path

from harness import reedcc, run

SOURCE = Path(__file__).parent / "frames.cu"


def test_each_device_function_ends_in_the_hosts_line_table(tmp_path):
    reedcc("-arch=sm_90", "-g", "-G", "-c", SOURCE, "-o", tmp_path / "frames.o")
    table = run("readelf", "--debug-dump=decodedline", tmp_path / "frames.o").stdout
    lines = {int(line) for line in re.findall(r"^\S*frames\.cu +(\d+)", table, re.MULTILINE)}
    ends = {number for number, text in enumerate(SOURCE.read_text().splitlines(), 1) if text == "}"}
    assert len(ends) == 7 and ends <= lines


def test_parameters_keep_their_own_alignment(tmp_path):
    reedcc("-arch=sm_90", "-G", "-ptx", SOURCE, "-o", tmp_path / "frames.ptx")
    alignments = re.findall(
        r"\.align (\d+) \.b8 _Z5weigh\w+_param_0", (tmp_path / "frames.ptx").read_text()
    )
    assert set(alignments) == {"8"}


def test_a_lambda_in_a_kernel_has_nvccs_name(tmp_path):
    reedcc("-arch=sm_90", "-G", "-ptx", SOURCE, "-o", tmp_path / "frames.ptx")
    assert "_ZZ8simulatePf4BodyiENKUliE_clEi" in (tmp_path / "frames.ptx").read_text()


def test_a_file_without_device_code_draws_no_warning(tmp_path):
    (tmp_path / "host.cu").write_text("#include <cstdio>\nint main() {}\n")
    assert reedcc("-G", "-Werror", "all-warnings", "host.cu", cwd=tmp_path).stderr == ""
