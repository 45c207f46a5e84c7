"""scripts/check-pass-coverage: taking any one pass out fails a CHECK line."""

import sys

import pytest
from harness import BUILD, ROOT, run

SCRIPT = [sys.executable, ROOT / "scripts" / "check-pass-coverage", "--build", BUILD]
OPT = "%opt -passes=reedcc-thaw -S %s"
MODULE = """
define i32 @f() {
  %frozen = freeze i32 poison, !reedcc.temporary !{}
  ret i32 %frozen
}
"""


def test_every_pass_is_covered(tools):
    count = len(tools.passes())
    assert run(*SCRIPT).stdout.endswith(f"{count} of {count} passes are covered\n")


@pytest.mark.parametrize(
    ("test", "reason"),
    [
        (None, "there is no"),
        (f"; RUN: {OPT} | FileCheck %s\n; CHECK: ret i32", "passes without it"),
        (f"; RUN: {OPT} | FileCheck %s\n; CHECK: ret i32 1", "fails with the pass too"),
        (f"; RUN: {OPT} | grep 'ret i32 0' | FileCheck %s\n; CHECK: ret", "no CHECK line"),
    ],
    ids=["missing", "too weak", "broken", "another tool fails"],
)
def test_a_poor_test_does_not_count(test, reason, tmp_path):
    if test:
        (tmp_path / "thaw.ll").write_text(test + MODULE)
    done = run(*SCRIPT, "--tests", tmp_path, "thaw", check=False)
    assert done.returncode == 1
    assert "NOT COVERED" in done.stdout and reason in done.stdout
