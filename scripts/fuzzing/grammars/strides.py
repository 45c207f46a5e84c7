"""Loops that stride by the grid or the block. Each thread keeps to its own residue class."""

from ..kernel import Kernel, Launch, block, required
from .frame import BYTES, Arrays, assemble, launches_of
from .rules import Rules

RULES = {
    "head": [
        *["for (Index i = first; i < count; i += stride)"] * 4,
        "for (Index i = first; i <= count; i += stride)",
        "for (Index i = first; i < count; i += 2 * stride)",
        "for (Index i = first + stride; i < count; i += stride)",
    ],
    "count": ["n", "n * k", "n * k", "n * 8 + p.width + 3"],
    "index": [*["i"] * 5, "i + stride", "i + 2 * stride", "first", "i + (i - first)"],
    "at": ["a[$index]", "b[$index]"],
    "statement": [
        "b[i] = a[i] + 1ull;",
        "b[$index] = 3ull * a[$index] + b[$index];",
        "a[i] = a[i] * 5ull + k;",
        "sum = sum * 31 + $at;",
        "$at = sum++;",
        "if ($at & 1) $at = i;",
        "last = $at;",
        "if (n != 0) b[i] = p.data[a[i] & 255];",
        "sum += i / k + u64($at) % k;",
        "atomicAdd((u32*)&out[200 + ($at & 7)], u32(sum));",
    ],
}
SHAPES = [(1, 1), (1, 1), (1, 2), (2, 2), (3, 5), (1, 32), (2, 32), (2, 64)]


def strides(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(index=2, statement=3)
    element = rules.expand("$element")
    arrays = Arrays(element, element, "__restrict__" if rules.chance(0.25) else "")
    spans_grid = rules.chance(0.7)

    def reshape(launch: Launch) -> Launch:
        blocks, threads = rules.choice(SHAPES)
        launch = launch._replace(blocks=blocks if spans_grid else 1, threads=threads, a=8192)
        if not arrays.may_overlap or rules.chance(0.4):
            return launch
        distance = rules.randint(-5, 5) * launch.blocks * threads
        return launch._replace(b=launch.a + distance * BYTES[element])

    stride = "blockDim.x * gridDim.x" if spans_grid else "blockDim.x"
    loop = block(rules.expand("$pragma $head"), rules.statements("$statement", 1, 3))
    body = [
        required(rules.expand("using Index = $counter;")),
        required(rules.expand(f"const Index first = t, stride = {stride}, count = $count;")),
        block("for (int row = 0; row < k; row++)", [loop]) if rules.chance(0.2) else loop,
    ]
    return assemble(rules, arrays, body, map(reshape, launches_of(rules, 1, 1)))
