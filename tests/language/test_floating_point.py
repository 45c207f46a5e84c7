"""Each floating-point switch selects the instructions that it selects with nvcc."""

import re

import pytest
from harness import reedcc

EXPRESSIONS = {
    "quotient": "a / b",
    "reciprocal": "1 / a",
    "root": "sqrtf(a)",
    "inverseRoot": "1 / sqrtf(a)",
    "narrowed": "double(a) / b",
    "sum": "a * b + c",
    "difference": "a * b - c",
    "keptProduct": "(out[1] = a * b) + c",
    "constant": "expf(0.3f)",
    "builtin": "__builtin_sinf(a)",
}

# Read from the PTX of nvcc 13.0.
WANTED = {
    "-fmad=true": {
        "quotient": "div.rn",
        "reciprocal": "rcp.rn",
        "inverseRoot": "sqrt.rn rcp.rn",
        "sum": "fma.rn",
        "difference": "mul sub",
        "keptProduct": "mul add",
        "constant": "",
    },
    "-fmad=false": {"sum": "mul.rn add.rn", "difference": "mul.rn sub.rn"},
    "-ftz=true": {"quotient": "div.rn.ftz", "root": "sqrt.rn.ftz", "sum": "fma.rn.ftz"},
    "-prec-div=false": {"quotient": "div.full", "inverseRoot": "sqrt.rn rcp.approx"},
    "-prec-sqrt=false": {"root": "sqrt.approx", "inverseRoot": "sqrt.approx rcp.rn"},
    "--use_fast_math": {
        "quotient": "div.approx.ftz",
        "reciprocal": "rcp.approx.ftz",
        "inverseRoot": "rsqrt.approx.ftz",
        "builtin": "sin.approx.ftz",
    },
}


def arithmetic(tmp_path, switch):
    """The float operations in each kernel."""
    source = tmp_path / "operations.cu"
    source.write_text(
        "".join(
            f'extern "C" __global__ void {name}(float* out, float a, float b, float c)'
            f"{{ *out = {expression}; }}\n"
            for name, expression in EXPRESSIONS.items()
        )
    )
    reedcc("-arch=sm_90", switch, "-ptx", source, "-o", tmp_path / "operations.ptx")
    kernels = re.findall(r"\.entry (\w+)(.*?)\n}", (tmp_path / "operations.ptx").read_text(), re.S)
    operation = re.compile(r"^\s*(?!ld|st\.|mov|cvt)([a-z][\w.]*)\.f32\s", re.M)
    return {name: " ".join(operation.findall(body)) for name, body in kernels}


@pytest.mark.parametrize("switch", WANTED)
def test_switch_selects_instructions(switch, tmp_path):
    found = arithmetic(tmp_path, switch)
    assert {name: found[name] for name in WANTED[switch]} == WANTED[switch]
    # A division in double stays exact, even where it is carried out in float.
    assert not re.search("approx|full", found["narrowed"])
