"""Random kernels compute what their reference computes."""

import re

from fuzzing.grammars import GPU_ONLY, generate
from fuzzing.kernel import source_of
from harness import FULL, REEDCC, ROOT, needs_gpu, reedcc, run

COUNT = 5000 if FULL else 1000


def fuzz(tmp_path, *arguments):
    script = ROOT / "scripts" / "fuzz"
    return run(script, *arguments, "--reedcc", REEDCC, "--out", tmp_path, timeout=3000).stdout


def idle_passes(report):
    counts = re.findall(r"^\| (\S+) \| tuning \| (\d+) \|$", report, re.MULTILINE)
    assert counts
    return {name for name, count in counts if count == "0"}


def passes_fired_by_gpu_only_grammars(tmp_path):
    kernels = [generate(grammar, seed) for grammar in GPU_ONLY for seed in range(5)]
    (tmp_path / "kernels.cu").write_text(source_of(dict(enumerate(kernels))))
    flags = ["-arch=sm_90", "-cubin", "-Xdevice", "-Rpass=reedcc"]
    remarks = reedcc(*flags, "kernels.cu", cwd=tmp_path).stderr
    return set(re.findall(r"\[-Rpass=reedcc-(\S+)\]", remarks))


def test_no_difference_on_the_cpu_and_every_optimisation_is_reached(tmp_path):
    report = fuzz(tmp_path, "cpu", "--count", COUNT)
    assert f"\n{COUNT} kernels, 0 findings" in report
    assert idle_passes(report) <= passes_fired_by_gpu_only_grammars(tmp_path)


def test_kernels_pass_the_sanitizer_and_every_pass_leaves_valid_ir(tmp_path):
    verify = "--flags=-Xdevice -Xclang -Xdevice -llvm-verify-each"
    count = COUNT // 10
    report = fuzz(tmp_path, "cpu", "--seed", 160000, "--count", count, "--careful", verify)
    assert f"\n{count} kernels, 0 findings" in report


@needs_gpu
def test_no_difference_on_a_gpu(tmp_path):
    assert f"\n{COUNT} kernels, 0 findings" in fuzz(tmp_path, "gpu", "--count", COUNT)
