"""Windows programs on this machine's GPU, through the Wine bridge."""

import shutil

import pytest
from harness import ROOT, needs_gpu, run


@needs_gpu
@pytest.mark.skipif(not shutil.which("winegcc-stable"), reason="the bridge needs wine64-tools")
def test_windows_programs_give_nvccs_results(tmp_path):
    run(ROOT / "scripts" / "windows-gpu-bundle", tmp_path, timeout=3000)
    assert " 0 failed" in run(tmp_path / "run.sh", cwd=tmp_path).stdout
