"""reedcc compare on a GPU, with the scenarios of scenarios.cu."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from harness import REEDCC, needs_gpu, reedcc

pytestmark = needs_gpu
SOURCE = Path(__file__).parent / "scenarios.cu"
AGREES, DIFFERS, COULD_NOT_TELL = 0, 1, 2


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("builds")
    reedcc("-arch=native", SOURCE, "-o", folder / "right")
    reedcc("-arch=native", "-DFAULTY", SOURCE, "-o", folder / "faulty")
    return folder


def compare(builds, candidate, scenario, expected, *options):
    options = options or ("--runs", "0")
    done = reedcc(
        "compare", "right", candidate, "--json", *options, "--", scenario, cwd=builds, check=False
    )
    assert done.returncode == expected, done.stdout + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("scenario", ["memory", "graph", "threads"])
def test_a_build_agrees_with_itself(builds, scenario):
    kernels = compare(builds, "right", scenario, AGREES)["results"]["kernels"]
    assert {kernel["outcome"] for kernel in kernels} == {"agrees"}


def test_one_wrong_bit_is_found_in_each_kind_of_memory(builds):
    kernels = {
        kernel["name"]: kernel
        for kernel in compare(builds, "faulty", "memory", DIFFERS)["results"]["kernels"]
    }
    assert (kernels["ramp"]["outcome"], kernels["ramp"]["launchesWithOutcome"]) == ("differs", 4)
    for name in ("ramp", "rampTable"):
        element = kernels[name]["difference"]["first"]
        assert (element["offset"], element["ulps"]) == (777 * 4, 1)
    assert kernels["store"]["outcome"] == "agrees"


@pytest.mark.parametrize("scenario", ["graph", "threads"])
def test_one_wrong_bit_is_found_in_a_graph_and_a_second_thread(builds, scenario):
    kernel = compare(builds, "faulty", scenario, DIFFERS)["results"]["kernels"][0]
    assert kernel["difference"]["first"]["offset"] == 777 * 4


def test_a_clock_varies(builds):
    kernel = compare(builds, "right", "clock", COULD_NOT_TELL)["results"]["kernels"][0]
    assert kernel["outcome"] == "varies"


def test_a_kernel_that_fails_in_one_build(builds):
    divergence = compare(builds, "faulty", "crash", DIFFERS)["results"]["divergence"]
    assert "from crash" in divergence["description"]


def test_each_launch_is_timed(builds):
    (kernel,) = compare(builds, "faulty", "events", 0, "--speed-only")["speed"]["kernels"]
    assert kernel["reference"]["launches"] == kernel["candidate"]["launches"] == 101


def test_ten_gigabytes_are_checked_in_under_one(builds):
    command = [REEDCC, "compare", "right", "faulty", "--json", "--runs", "0", "--", "large"]
    with subprocess.Popen(command, cwd=builds, stdout=subprocess.PIPE) as process:
        report = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    assert report["results"]["kernels"][0]["difference"]["first"]["offset"] == 777 * 4
    assert usage.ru_maxrss < 1 << 20
