"""Each pass has a file NAME.ll, with RUN lines as in LLVM's own tests (see scripts/pass_tests.py).

A comment that starts with "Positive:" says why the pass must act on what follows, and one that
starts with "Negative:" why it must not.
"""

import pytest
from pass_tests import TESTS


@pytest.mark.parametrize("test", sorted(TESTS.glob("*.ll")), ids=lambda test: test.stem)
def test_run_lines(test, tools):
    failure = tools.first_failure(test)
    assert not failure, f"{failure.command}\n{failure.messages}"


def test_every_pass_is_tested_where_it_must_act_and_where_it_must_not(tools):
    assert sorted(test.stem for test in TESTS.glob("*.ll")) == sorted(tools.passes())
    for test in TESTS.glob("*.ll"):
        for kind in ("Positive", "Negative"):
            assert f"\n; {kind}: " in test.read_text(), f"{test.name} has no {kind.lower()} case"
