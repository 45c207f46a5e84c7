"""The front-end rules give one result, whether or not a header comes from the cache."""

import pytest
from harness import ROOT, reedcc, sample

CASES = ROOT / "tests" / "cases"
NAMES = [
    "frontend/shared_objects",
    "frontend/redeclarations",
    "refusals/host_code_on_device",
    "frontend/one_sided_instances",
    "frontend/lambda_identity",
    "frontend/overloads_ignore_spaces",
    "frontend/loose_syntax",
    "frontend/unused_template_code",
]
# The cache takes a header only if it is large.
BALLAST = "// ballast\n" * 5000


@pytest.mark.parametrize("name", sample(NAMES, 2))
def test_cached_header_changes_nothing(name, tmp_path):
    head, main = (CASES / f"{name}.cu").read_text().split("int main(")
    (tmp_path / "case.cuh").write_text(head + BALLAST)
    (tmp_path / "case.cu").write_text('#include "case.cuh"\nint main(' + main)
    flags = [
        "-arch=sm_90",
        "--extended-lambda",
        "--expt-relaxed-constexpr",
        "-I",
        CASES / "frontend",
    ]

    def compile_with(environment):
        output = tmp_path / "case.ptx"
        output.write_text("")
        done = reedcc(*flags, "-ptx", "case.cu", cwd=tmp_path, env=environment, check=False)
        messages = [line for line in done.stderr.splitlines() if "case.cuh:" in line]
        return done.returncode, messages, sorted(output.read_text().splitlines())

    plain = compile_with({"REEDCC_NO_CACHE": 1})
    assert (plain[0] != 0) == name.startswith("refusals")
    for _ in ("miss", "hit"):
        assert compile_with({"REEDCC_NO_CACHE": None}) == plain
