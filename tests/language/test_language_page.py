"""Every row of docs/language.md that gives a state names tests that exist."""

import re

from harness import ROOT


def test_each_row_is_backed_by_a_case():
    rows = re.findall(r"^\|.*\|.*\|(.*)\|$", (ROOT / "docs" / "language.md").read_text(), re.M)
    cells = [cell for cell in rows if cell.strip() not in ("test", "---")]
    assert cells
    for cell in cells:
        names = re.findall(r"`(.*?)`", cell)
        assert names, cell
        for name in names:
            assert (ROOT / "tests" / "cases" / f"{name}.cu").is_file(), name
