"""The templates give right answers, and doctor sees that the machine can run them."""

import json

import pytest
from harness import needs_gpu, reedcc, run
from ide.support import TEMPLATES, build_template, new_project

pytestmark = needs_gpu


@pytest.mark.parametrize("tool", ["make", "cmake"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_template_passes(tmp_path, template, tool):
    program = build_template(new_project(tmp_path, template), tool, "linux")
    assert run(program).stdout.endswith(": correct\n")


def test_doctor_runs_a_kernel():
    assert json.loads(reedcc("doctor", "--json").stdout)["canRun"]
