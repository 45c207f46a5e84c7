"""The tuning passes leave their marks in the PTX, and turn random loops into valid code."""

import sys

import pytest
from harness import REEDCC, ROOT, reedcc, run, sample
from tuning.random_loops import program

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize("case", sorted(CASES.glob("tuning/*.cu")), ids=lambda case: case.stem)
def test_case_builds_to_the_expected_ptx(case, tmp_path):
    run(sys.executable, CASES / "run_cases.py", "--compiler", REEDCC, "--out", tmp_path, case)


@pytest.mark.parametrize("seed", sample(range(8), 8))
def test_random_loops_pass_llvms_verifier(seed, tmp_path):
    (tmp_path / "loops.cu").write_text(program(seed, 30))
    verify = ["-Xdevice", "-Xclang", "-Xdevice", "-llvm-verify-each"]
    reedcc("-arch=sm_90", "-ptx", *verify, "loops.cu", cwd=tmp_path)
    assert (tmp_path / "loops.ptx").read_text().count(".entry") == 30
