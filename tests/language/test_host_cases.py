"""Runs the cases whose result comes from host code alone, which needs no GPU."""

import pytest
from cases.run_cases import check
from harness import REEDCC, ROOT, run

NAMES = [
    "identity/lambda_trait_behind_nvcc_macro",
    "lenient/clean_under_gcc_warnings",
    "lenient/device_constructor_in_host_template",
    "lenient/device_call_in_host_template",
    "lenient/header_that_comes_with_gcc",
    "lenient/host_class_instantiated_in_cxx20",
    "lenient/host_function_for_several_cpus",
    "lenient/own_x86_intrinsic",
    "lenient/repaired_expressions",
    "lenient/template_uses_class_completed_later",
]


@pytest.mark.parametrize("name", NAMES)
def test_case_passes(name, tmp_path):
    assert check(ROOT / "tests" / "cases" / f"{name}.cu", [str(REEDCC)], tmp_path) is None
    (program,) = tmp_path.glob("*.case")
    run(program)
