"""The wheel that the zip's build makes, with NVIDIA's wheels for Windows."""

import os
from pathlib import Path

from harness import ROOT


def test_wheel_builds_the_example_with_its_environments_toolkit(machine, tmp_path):
    (wheel,) = Path(os.environ["REEDCC_TEST_ZIP"]).parent.glob("reedcc-*-win_amd64.whl")
    environment = tmp_path / "my env"
    python = machine.bundle / "libexec/python/python.exe"
    install = ["-m", "pip", "install", "--prefix", "my env", f"Z:{wheel}[cu13]"]
    machine.run_bare(python, *install, cwd=tmp_path)
    program = environment / "Scripts/reedcc.exe"
    example = f"Z:{ROOT}/kernels/examples/complex_sum.cu"

    built = machine.run_bare(program, example, "-o", "example.exe", cwd=tmp_path)
    assert (built.stdout, built.stderr) == ("", "")
    assert "no NVIDIA driver" in machine.run_bare(tmp_path / "example.exe", check=False).stdout
    shown = machine.run_bare(program, "toolkit", "show").stdout
    assert "site-packages/nvidia/cu13" in shown and "site-packages/reedcc/bin/clang++" in shown
