"""Loops that update fixed cells of memory, beside accesses that may pass over those cells."""

from ..kernel import Kernel, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for (i = 0; i < n; i++)"] * 3,
        "for (i = k; i <= n; i++)",
        "for (i = n; i > 0; i--)",
        "for (i = 2 * n; i > 2; i -= 2)",
        "for (i = row; i < n + t; i++)",
        "for (i = 0; i < 60; i++)",
    ],
    "place": ["0", "1", "k", "k + 1", "k + 2", "row", "row + k", "n", "n - 1", "n + 1", "-1"],
    "cell": [*["b[$place]"] * 9, "a[$place]", "((u8*)b)[$place]"],
    "index": [
        *["i"] * 4,
        "i + $small",
        "int(i) - k",
        "n - int(i)",
        "row * n + i",
        "2 * i + 1",
        "i * (k & 1)",
        "$place",
        "$place",
        "a[i] & 15",
    ],
    "term": ["a[$index]", "a[$index]", "u64(a[$index]) * a[$index]", "u64($cell)", "sum"],
    "update": ["$cell += u64($term);", "$cell = $cell * 3ull + $term;", "$cell = $term;"],
    "statement": [
        *["$update"] * 4,
        "sum = sum * 31 + $term;",
        "a[$index] = $term + 1ull;",
        "if (sum & 2) $update",
        "if (i > 2) sum += $term;",
        "if ((i & 1) == 0) last += a[i + 1];",
        "if (a[i] & 1) sum += $cell;",
    ],
    "rows": ["1", "k", "2"],
}


def accumulators(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(place=3, index=2, statement=3)
    step = [*rules.statements("$update", 1, 2), *rules.statements("$statement", 0, 2)]
    rules.shuffle(step)
    inner = block(rules.expand("$pragma $head"), step)
    body = [
        required(rules.expand("$counter i = 0;")),
        block(rules.expand("for (int row = 0; row < $rows; row++)"), [inner]),
    ]
    return in_own_slices(rules, choose_arrays(rules), body)
