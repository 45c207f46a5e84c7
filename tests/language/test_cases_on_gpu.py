"""Runs every case."""

import sys

from harness import REEDCC, ROOT, needs_gpu, run

CASES = ROOT / "tests" / "cases"


@needs_gpu
def test_cases_pass(tmp_path):
    run(sys.executable, CASES / "run_cases.py", "--compiler", REEDCC, "--out", tmp_path, CASES)
    run("sh", tmp_path / "run.sh")
