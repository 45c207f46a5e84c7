"""Tuned loops compute what the host computes."""

import sys

import pytest
from harness import REEDCC, ROOT, needs_gpu, reedcc, run, sample
from tuning.random_loops import program

CASES = ROOT / "tests" / "cases"
pytestmark = needs_gpu


def test_cases(tmp_path):
    script = CASES / "run_cases.py"
    run(sys.executable, script, "--compiler", REEDCC, "--out", tmp_path, CASES / "tuning")
    run("sh", tmp_path / "run.sh")


@pytest.mark.parametrize("seed", sample(range(8), 8))
def test_random_loops(seed, tmp_path):
    (tmp_path / "loops.cu").write_text(program(seed, 60))
    reedcc("-arch=native", "loops.cu", "-o", "loops", cwd=tmp_path)
    run(tmp_path / "loops")
