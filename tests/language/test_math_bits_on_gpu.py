"""Device arithmetic gives nvcc's bits under each floating-point switch."""

import shutil
from pathlib import Path

import pytest
from harness import needs_gpu, reedcc, run

SOURCE = Path(__file__).with_name("math_bits.cu")
SWITCHES = ["-fmad=true", "-fmad=false", "-ftz=true", "-prec-div=false", "-prec-sqrt=false"]


@needs_gpu
@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc to compare with")
@pytest.mark.parametrize("switch", [*SWITCHES, "--use_fast_math"])
def test_same_bits_as_nvcc(switch, tmp_path):
    run("nvcc", "-arch=native", switch, SOURCE, "-o", tmp_path / "reference")
    reedcc("-arch=native", switch, SOURCE, "-o", tmp_path / "ours")
    run(tmp_path / "reference", "write", tmp_path / "results")
    run(tmp_path / "ours", "compare", tmp_path / "results")
