"""Tuned loops compute what the host computes."""

import sys

from harness import REEDCC, ROOT, needs_gpu, run

CASES = ROOT / "tests" / "cases"
pytestmark = needs_gpu


def test_cases(tmp_path):
    script = CASES / "run_cases.py"
    run(sys.executable, script, "--compiler", REEDCC, "--out", tmp_path, CASES / "tuning")
    run("sh", tmp_path / "run.sh")
