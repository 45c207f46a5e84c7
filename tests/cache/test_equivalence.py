"""No cache, a miss and a hit give the same. scripts/check-cache runs any number of stacks."""

import pytest
from cache.equivalence import Header, Primer, Stack, Workshop, all_cases, pieces_of, random_stack
from cache.features import ERRORS, FEATURES
from cache.outputs import ptx_parts
from harness import FULL, REEDCC, sample

# With these in the source, the layer's instantiations must stay in use.
HARMLESS = {
    "push_macro",
    "diagnostic_stack",
    "unchanged",
    "operator_of_new_type",
    "explicit_instantiation",
    "kernel",
    "initializers_of_templates",
    "static_device_variable",
    "lambda_that_captures_this",
}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("equivalence")
    return Workshop(REEDCC, folder / "work", folder / "cache")


@pytest.mark.parametrize("feature", [*FEATURES, *ERRORS])
def test_a_layer_ends_within_a_feature(feature, workshop):
    stack = Stack(feature, [Header(f"user/{feature}.h")], ["-rdc=true", "-Xcompiler", "-Wall"])
    stack.macros = ["-DOPTION=2", "-DNAME=first", "-DSIZE=40"]
    if "define" in feature.split("_"):
        stack.primer = Primer(1, ["-DUNREAD"])
    stack.add(feature, 1, [0] + [1] * (len(pieces_of(feature)) - 1))
    verdict = workshop.compare_stack(stack)
    assert not verdict.difference, verdict.difference
    assert verdict.compiled == (feature in FEATURES)
    if feature in HARMLESS:
        assert verdict.reused_instantiations and "not " not in verdict.explanation


@pytest.mark.parametrize(
    "feature", sample([name for name in FEATURES | ERRORS if len(pieces_of(name)) > 1], 3)
)
def test_a_feature_spans_two_layers(feature, workshop):
    headers = [Header(f"user/{feature}_{index}.h") for index in range(2)]
    stack = Stack(f"{feature}_2", headers, ["-Xcompiler", "-Wall"], primer=Primer(1, []))
    count = len(pieces_of(feature))
    stack.add(feature, 1, [0, 1] if count == 2 else [0] + [1] * (count - 2) + [2])
    verdict = workshop.compare_stack(stack)
    assert not verdict.difference, verdict.difference


def test_a_constant_is_declared_in_one_layer_and_instantiated_in_the_next(workshop):
    headers = [Header(f"system/constant_{index}.h") for index in range(2)]
    stack = Stack("constant", headers, ["-rdc=true"], primer=Primer(1, []))
    stack.add("constant_table", 1, [0, 1])
    verdict = workshop.compare_stack(stack)
    assert verdict.reused_instantiations and not verdict.difference, verdict.difference


@pytest.mark.parametrize("seed", range(2000 if FULL else 20))
def test_a_random_stack(seed, workshop):
    verdict = workshop.compare_stack(random_stack(seed))
    assert not verdict.difference, verdict.difference


@pytest.mark.parametrize(
    ("case", "relocatable"),
    sample([(case, rdc) for case in all_cases() for rdc in (False, True)], 71),
    ids=lambda value: getattr(value, "stem", value),
)
def test_a_case_in_a_header(case, relocatable, workshop):
    verdict = workshop.compare_case(case, relocatable)
    assert not verdict.difference, verdict.difference


def test_the_comparison_sees_values_and_the_order_of_initializers(workshop):
    def observe(value, order):
        members = "".join(f"inline int {name} = next();\n" for name in order)
        workshop.write(
            "seen.cu",
            f"int next();\n{members}__global__ void put(int* p) {{ *p = {value}; }}\n"
            f'const char* text() {{ return "{value}"; }}\n',
        )
        return workshop.observe("seen.cu", [], cached=True)

    first, other_value, other_order = observe(1, "ab"), observe(2, "ab"), observe(1, "ba")
    assert first["PTX"] != other_value["PTX"] and first["host code"] != other_value["host code"]
    assert first["initializers"] != other_order["initializers"]
    assert ptx_parts(".func f()\n{\n}\n.func g()\n{\n}\n") == ptx_parts(
        ".func f()\n;\n.func g()\n{\n}\n.func f()\n{\n}\n"
    )
