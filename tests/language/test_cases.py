"""Builds every case, and checks the messages and the PTX that it asks for."""

import pytest
from cases.run_cases import check, find_cases
from harness import REEDCC, ROOT

CASES = ROOT / "tests" / "cases"


@pytest.mark.parametrize(
    "case", find_cases([CASES]), ids=lambda case: f"{case.parent.name}/{case.stem}"
)
def test_case_builds(case, tmp_path):
    assert check(case, [str(REEDCC)], tmp_path) is None
