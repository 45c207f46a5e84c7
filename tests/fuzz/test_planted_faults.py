"""The fuzzer notices each kind of fault, blames the right kernel, and reduces it."""

from contextlib import closing

import pytest
from fuzzing.compare import Comparer, Kind
from fuzzing.findings import Finding, explain
from fuzzing.grammars import GRAMMARS, generate
from fuzzing.grammars.frame import Arrays, assemble
from fuzzing.grammars.rules import Rules
from fuzzing.kernel import Launch, Statement, block
from fuzzing.runner import Runner
from fuzzing.targets import Cpu, clang_of
from harness import REEDCC, ROOT, run

# Tells reedcc's build of a kernel from the reference.
IS_SUBJECT = Statement(
    "#if defined(__CUDACC__) && !defined(CURED)\n#define SUBJECT 1\n"
    "#else\n#define SUBJECT 0\n#endif",
    optional=False,
)


def kernel(*statements, counts=(5,)):
    body = [Statement(one) if isinstance(one, str) else one for one in statements]
    launches = [Launch(1, 64, a=4, b=4096, n=n, k=1, width=0, base=0) for n in counts]
    return assemble(Rules("planted"), Arrays(), body, launches, [IS_SUBJECT])


SOUND = kernel("a[t] = t;", "__syncthreads();", "sum += a[t ^ 1];")


@pytest.fixture(scope="module")
def comparer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")
    target = Cpu(REEDCC, "sm_90", clang_of(REEDCC))
    with closing(Runner(target.build_runner(folder / "runner"), folder)) as runner:
        yield Comparer(target, runner)


@pytest.mark.parametrize(
    ("code", "kind", "detail"),
    [
        ("sum += SUBJECT && t == 9;", Kind.DIFFERENCE, "out[9]"),
        ("if (SUBJECT && t == 0) b[1] = ~b[1];", Kind.DIFFERENCE, "byte 4100"),
        (
            "a[t] = t; if (!SUBJECT) __syncthreads(); if (t == 63) sum += a[0];",
            Kind.DIFFERENCE,
            "out[63]",
        ),
        ("sum += p.data[SUBJECT * 800000];", Kind.FAULT, "Segmentation fault"),
        ("if (SUBJECT) sum += *(u64*)a; else sum += a[0];", Kind.FAULT, "misaligned"),
        ("while (SUBJECT && *(volatile u32*)&p.table[0] != 5) {}", Kind.FAULT, "hangs"),
        ("if (!SUBJECT || t != 3) __syncwarp();", Kind.FAULT, "waits for ever"),
        ('static_assert(!SUBJECT, "planted");', Kind.BUILD, "planted"),
        ("a[0] = t;", Kind.REFERENCE, "a second run differs"),
        ("sum += SUBJECT + (0x7fffffff + k);", Kind.REFERENCE, "Illegal instruction"),
    ],
    ids=[
        "result",
        "stray store",
        "lost barrier",
        "crash",
        "misalignment",
        "hang",
        "deadlock",
        "refusal",
        "race",
        "undefined behaviour",
    ],
)
def test_a_fault_is_reported_and_spares_its_batch(comparer, code, kind, detail):
    before, planted, after = comparer.compare([SOUND, kernel(code), SOUND], []).failures
    assert (before, after) == (None, None)
    assert planted.kind == kind
    assert detail in planted.detail


def test_the_reducer_keeps_only_what_the_fault_needs(comparer):
    loop = ["last += a[i];", "if (n == 7) last += SUBJECT * sum;", "b[t] = last;"]
    original = kernel(
        "sum = 0;",
        "last *= 3;",
        "sum += 2;",
        block("for (int i = 0; i < n; i++)", map(Statement, loop)),
        counts=(2, 7, 9),
    )
    [failure] = comparer.compare([original], []).failures
    finding = Finding(0, "planted", (), original, failure)

    reduced = explain(finding, comparer, ["-DOTHER", "-DCURED"])

    needed = block("for (int i = 0; i < n; i++)", [Statement(loop[1])])
    assert reduced.kernel == kernel(needed, counts=(7,))
    assert reduced.notes == ("It passes with: -DCURED.",)


def test_a_miscompiling_compiler_fails_the_command(tmp_path):
    compiler = tmp_path / "miscompiler"
    compiler.write_text(
        f'#!/bin/sh\n"{REEDCC}" "$@" || exit\nfor output; do :; done\n'
        'case $output in *.mir) sed -i "s/ = xor / = or /" "$output" ;; esac\n'
    )
    compiler.chmod(0o755)
    options = ["--grammar", "barriers", "--count", 5, "--reduce", 0, "--out", tmp_path / "found"]

    done = run(ROOT / "scripts" / "fuzz", "cpu", "--reedcc", compiler, *options, check=False)

    assert done.returncode == 1
    saved = sorted((tmp_path / "found").glob("cpu-barriers-*.cu"))
    assert f"5 kernels, {len(saved)} findings" in done.stdout
    assert "wrong result" in saved[0].read_text().splitlines()[0]
    run(REEDCC, "-ptx", saved[0], cwd=tmp_path)


@pytest.mark.parametrize("grammar", GRAMMARS)
def test_a_seed_settles_the_kernel(grammar):
    assert generate(grammar, 1) == generate(grammar, 1)
    assert generate(grammar, 1).code != generate(grammar, 2).code


def test_a_pass_is_counted_once_for_each_kernel_that_it_changes(comparer):
    root = "sum += bits(rsqrtf(p.reals[{0}] * p.reals[{0}] + 1));"
    changed = kernel(root.format("t"), root.format("k"))
    fired = comparer.compare([changed, SOUND, changed, changed], []).fired
    assert fired["skip-denormal-scaling"] == 3
