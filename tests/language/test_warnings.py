"""A warning that is excused in some places is, in all others, what the flags make of it."""

import json

import pytest
from harness import reedcc

HOST = "bool isBelow(int index, unsigned size) { return index < size; }\n"
PLACES = {
    "device": "__device__ " + HOST,
    "assert": "#include <cassert>\nvoid f(int index, unsigned size) { assert(index < size); }\n",
    "silenced": '#pragma GCC diagnostic ignored "-Wsign-compare"\n' + HOST,
    "demoted": '#pragma GCC diagnostic warning "-Wsign-compare"\n' + HOST,
    "host": HOST,
}


@pytest.mark.parametrize(
    ("place", "flags", "expected"),
    [
        ("host", "-O2", None),
        ("host", "-Werror", None),
        ("host", "-Wall", "warning"),
        ("host", "-Wall,-Werror", "error"),
        ("device", "-Wall,-Werror", None),
        ("assert", "-Wall", None),
        ("assert", "-Wall,-Werror", None),
        ("silenced", "-Wall,-Werror", None),
        ("demoted", "-Wall", "warning"),
    ],
)
def test_a_comparison_of_mixed_signs(tmp_path, place, flags, expected):
    (tmp_path / "a.cu").write_text(PLACES[place])
    done = reedcc("-c", "-Xcompiler", flags, "a.cu", cwd=tmp_path, check=False)
    assert (done.returncode != 0) == (expected == "error"), done.stderr
    if expected:
        assert f"{expected}: comparison of integers" in done.stderr
    else:
        assert done.stderr == ""


@pytest.mark.parametrize(
    ("space", "arguments", "flags", "warns"),
    [
        ("__global__", '"%lu", 1ULL', "-O2", False),
        ("__global__", '"%zu %lld", 1LL, 1L', "-Wall", False),
        ("__global__", '"%d", 1L', "-O2", True),
        ("__global__", '"%f", 1L', "-O2", True),
        ("__global__", '"%ld", 1.0', "-O2", True),
        ("", '"%d", 1L', "-O2", False),
        ("", '"%d %d", 1', "-O2", True),
        ("", '"%lu", 1ULL', "-Wall", True),
    ],
)
def test_a_format_is_judged_as_by_nvcc_and_gcc(tmp_path, space, arguments, flags, warns):
    (tmp_path / "a.cu").write_text(
        f"#include <cstdio>\n{space} void show() {{ printf({arguments}); }}\n"
    )
    done = reedcc("-c", "-Xcompiler", flags, "a.cu", cwd=tmp_path)
    assert ("[-Wformat" in done.stderr) == warns, done.stderr


@pytest.mark.parametrize(("space", "warns"), [("", True), ("__device__", False)])
def test_narrowing_concerns_host_code_before_cuda_13_4(tmp_path, space, warns):
    if json.loads(reedcc("toolkit", "show").stdout)["version"] >= "13.4":
        warns = True
    (tmp_path / "a.cu").write_text(f"{space} int low(long long wide) {{ return wide; }}\n")
    done = reedcc("-c", "-Wconversion", "a.cu", cwd=tmp_path)
    assert ("loses integer precision" in done.stderr) == warns, done.stderr


def test_a_semicolon_after_a_function_is_no_extra_one(tmp_path):
    (tmp_path / "a.cu").write_text("void idle() {};\n")
    assert reedcc("-c", "-Xcompiler", "-Wextra-semi", "a.cu", cwd=tmp_path).stderr == ""
