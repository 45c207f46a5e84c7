"""The results and mixing tiers: built here, and run if this machine has a GPU."""

import xml.etree.ElementTree as ElementTree

import pytest
from harness import ROOT, needs_gpu, run


@needs_gpu
def test_results_and_mixing_agree_with_nvcc(tmp_path):
    capability = run("nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader").stdout
    architecture = "sm_" + capability.split()[0].replace(".", "")
    made = run(ROOT / "scripts/gpu-bundle", tmp_path, "--arch", architecture, check=False)
    if "needs NVIDIA's nvcc" in made.stderr:
        pytest.skip("no nvcc")
    assert made.returncode == 0, made.stderr
    run(tmp_path / "run.sh", env={"OUT": tmp_path})
    suite = ElementTree.parse(tmp_path / "junit.xml").find("testsuite")
    assert suite.get("failures") == "0"
    assert len(suite.findall("testcase")) > 400
