from pathlib import Path

import pytest
from harness import ROOT, full_only, run

GPU_BUNDLE = ROOT / "scripts" / "gpu-bundle"


@full_only
def test_the_bundle_is_small_and_does_not_pass_without_a_gpu(tmp_path):
    made = run(GPU_BUNDLE, tmp_path, check=False, timeout=3600)
    if "needs NVIDIA's nvcc" in made.stderr:
        pytest.skip("no nvcc")
    assert made.returncode == 0, made.stderr
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < 40e6
    for program in (tmp_path / "programs.txt").read_text().split():
        assert (tmp_path / program).is_file()
    if not Path("/dev/nvidiactl").exists():
        assert run(tmp_path / "run.sh", check=False).returncode == 77


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "run.sh").write_text("mine")
    refused = run(GPU_BUNDLE, tmp_path, check=False)
    assert refused.returncode == 2
    assert "holds other files" in refused.stderr
    assert (tmp_path / "run.sh").read_text() == "mine"
