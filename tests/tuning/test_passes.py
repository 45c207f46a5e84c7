"""The tuning passes leave their marks in the PTX."""

import sys

import pytest
from harness import REEDCC, ROOT, run

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize("case", sorted(CASES.glob("tuning/*.cu")), ids=lambda case: case.stem)
def test_case_builds_to_the_expected_ptx(case, tmp_path):
    run(sys.executable, CASES / "run_cases.py", "--compiler", REEDCC, "--out", tmp_path, case)
