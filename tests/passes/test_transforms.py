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
