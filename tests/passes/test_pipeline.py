"""The registry decides what runs where, and the driver's options reach it."""

import re
from collections import namedtuple

import pytest
from harness import ROOT, reedcc

Row = namedtuple("Row", "name kind places summary")
ROWS = [
    Row(name, kind.lower(), places.split(" | "), summary)
    for name, kind, places, summary in re.findall(
        r'^[A-Z]+_PASS\("(.+?)", \w+, (\w+), \w+, (.+?), "(.*)"\)$',
        (ROOT / "src" / "plugin" / "PassRegistry.def").read_text(),
        re.MULTILINE,
    )
]
# In the order in which LLVM's pipeline reaches them.
PLACES = ["PipelineStart", "EarlySimplification", "Peephole", "AfterInlining", "Peephole"]
PLACES += ["LateLoop", "Peephole", "Peephole", "OptimizerEarly", "VectorizerStart", "OptimizerLast"]

KERNEL = """
extern "C" __global__ void kernel(unsigned* p, unsigned x, unsigned n) {
  p[0] = x << n | x >> (32 - n);
  atomicAdd(p + 1, 1);
}
"""


def rows_in_order(kinds):
    return [row.name for at in PLACES for row in ROWS if at in row.places and row.kind in kinds]


@pytest.fixture
def pipeline(optimize):
    def names(level, *flags):
        printed = optimize(f"default<{level}>", "", "-print-pipeline-passes", *flags)
        return re.findall(r"reedcc-([a-z0-9-]+)", printed)

    return names


@pytest.fixture
def compile_kernel(tmp_path):
    """Returns the optimised IR and the messages."""

    def compile_with(*flags):
        (tmp_path / "kernel.cu").write_text(KERNEL)
        done = reedcc("-ptx", "-Xdevice", "-emit-llvm", "kernel.cu", *flags, cwd=tmp_path)
        return (tmp_path / "kernel.ptx").read_text(), done.stderr

    return compile_with


def test_an_optimising_pipeline_has_every_row_in_order(pipeline):
    assert pipeline("O3") == rows_in_order({"required", "safeguard", "tuning"})
    at_link_time = pipeline("O3", "-reedcc-link-modules=saved.bc")
    assert at_link_time[:3] == [row.name for row in ROWS if "LinkTime" in row.places]
    assert {*pipeline("O3"), *at_link_time} == {
        row.name for row in ROWS if row.places not in (["BackEnd"], ["Vectorized"])
    }


@pytest.mark.parametrize("level", ["-O1", "-O3"])
def test_the_back_ends_rows_run_on_both_sides_of_its_vectorizer(level, tmp_path):
    (tmp_path / "kernel.cu").write_text(KERNEL)
    flags = ["-Xdevice", level, "-Xdevice", "-mllvm", "-Xdevice", "-debug-pass=Arguments"]
    listed = reedcc("-ptx", "kernel.cu", *flags, cwd=tmp_path).stderr.split()
    analyses = {"-domtree", "-loops", "-basic-aa", "-aa", "-scalar-evolution"}
    transforms = [name for name in listed if name not in analyses]
    at = transforms.index("-load-store-vectorizer")
    assert (transforms[at - 1], transforms[at + 1]) == ("-reedcc-back-end", "-reedcc-vectorized")


def test_without_optimisation_only_the_required_rows_run(pipeline):
    assert pipeline("O0") == rows_in_order({"required"})


def test_switching_the_tuning_off_leaves_the_rest(pipeline):
    assert pipeline("O3", "-reedcc-disable=tuning") == rows_in_order({"required", "safeguard"})


def test_list_passes_prints_each_row():
    lines = reedcc("--list-passes").stdout.splitlines()
    assert [line.split(maxsplit=2) for line in lines] == [
        [row.name, row.kind, row.summary] for row in ROWS
    ]


def test_disable_pass_takes_out_what_it_names(compile_kernel):
    def acted(*flags):
        _, messages = compile_kernel("-Xdevice", "-Rpass=reedcc", *flags)
        return set(re.findall(r"\[-Rpass=reedcc-([a-z0-9-]+)\]", messages))

    tuning = {row.name for row in ROWS if row.kind == "tuning"}
    usual = acted()
    assert {"form-rotates", "inline-wrappers", "relax-atomics"} <= usual
    assert acted("--disable-pass=form-rotates") == usual - {"form-rotates"}
    pair = {"form-rotates", "inline-wrappers"}
    assert not acted("--disable-pass=" + ",".join(pair)) & pair
    untuned = acted("--disable-pass=tuning")
    assert not untuned & tuning and "relax-atomics" in untuned


def test_disable_pass_changes_the_code(compile_kernel):
    assert "@llvm.fshl" in compile_kernel()[0]
    assert "@llvm.fshl" not in compile_kernel("--disable-pass=form-rotates")[0]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("form-rotate", "form-rotate, which is no pass"),
        ("relax-atomics", "relax-atomics is no optimisation"),
        ("disable-slsr", "disable-slsr is no optimisation"),
    ],
)
def test_disable_pass_refuses_all_but_tuning(name, cause, tmp_path):
    (tmp_path / "kernel.cu").write_text(KERNEL)
    done = reedcc("-ptx", "kernel.cu", f"--disable-pass={name}", cwd=tmp_path, check=False)
    assert done.returncode != 0 and not (tmp_path / "kernel.ptx").exists()
    assert cause in done.stderr and "--list-passes" in done.stderr


def test_a_remark_names_the_line_and_the_pass(compile_kernel):
    _, messages = compile_kernel("-Xdevice", "-Rpass=reedcc")
    line = KERNEL[: KERNEL.index("<<")].count("\n") + 1
    assert re.search(rf"kernel.cu\W{line}\W.*rotation \[-Rpass=reedcc-form-rotates\]", messages)
    assert "remark" not in compile_kernel()[1]


def test_bisection_finds_a_tuning_pass_and_skips_no_other(compile_kernel):
    def up_to(limit):
        return compile_kernel("-Xdevice", "-mllvm", "-Xdevice", f"-opt-bisect-limit={limit}")

    code, log = up_to(-1)
    steps = re.findall(r"running pass \((\d+)\) reedcc-(\S+) on", log)
    assert {name for _, name in steps} <= {row.name for row in ROWS if row.kind == "tuning"}
    assert "@llvm.fshl" in code

    step = int(re.search(r"running pass \((\d+)\) reedcc-form-rotates on kernel", log)[1])
    code, log = up_to(step - 1)
    assert f"NOT running pass ({step}) reedcc-form-rotates" in log
    assert "@llvm.fshl" not in code
    assert "@llvm.fshl" in up_to(step)[0]
    # relax-atomics has still run.
    assert re.search(r"atomicrmw add .* monotonic", up_to(0)[0])
