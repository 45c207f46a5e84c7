"""A warning that is excused in some places is, in all others, what the flags make of it."""

import pytest
from harness import reedcc

HOST = "bool isBelow(int index, unsigned size) { return index < size; }\n"
PLACES = {
    "device": "__device__ " + HOST,
    "assert": "#include <cassert>\nvoid check(int index, unsigned size) { assert(index < size); }\n",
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
