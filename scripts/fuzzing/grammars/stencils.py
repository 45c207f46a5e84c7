"""Neighbours in a grid of fixed width, and the tests of a thread's place that load a halo."""

from ..kernel import Kernel, Statement, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "width": ["4", "7", "8", "10"],
    "step": ["", "", " + 1", " - 1", " + 2", " - 2"],
    "index": [
        *["(row$step) * $width + (column$step)"] * 4,
        "column$step + $width * (row$step)",
        "(row$step) * $width + column + p.width",
        "(row + 4$step) * 16 - (column$step)",
        "(row + 4$step) * $width + row - column",
        "((row + 2$step) << 3) + column",
        "int(u32(row$step) * $width + column)",
    ],
    # These end at the edges of `int`, where one step more in a signed sum would overflow.
    "edge": [
        "if (row > 1) sum += far[top - row + 2]; sum = sum * 3 + far[top - row];",
        "sum += far[top - row] + 3u * far[int(u32(top - row) + $small)];",
        "sum += far[bottom + row + 1] * 3u; sum += far[bottom + row];",
        "sum += far[bottom + row] + 3u * far[int(u32(bottom + row) - $small)];",
    ],
    "access": [
        *["sum = sum * 31 + a[$index];"] * 3,
        "b[$index] = a[$index] + 1ull;",
        "a[$index] = sum++;",
        "last += b[$index];",
    ],
    "statement": [*["$access"] * 4, "if (column$step $order k) $access", "$edge"],
    "place": ["threadIdx.x", "threadIdx.x", "t", "int(t) + 1", "threadIdx.x + k"],
    "thread": ["0", "1", "2", "3"],
    "halo": [
        *["if ($place == $thread) $access"] * 4,
        "if ($place != $thread) $access",
        "if ($place == $thread) $access else $access",
    ],
}


def point(rules: Rules) -> list[Statement]:
    if rules.chance(0.4):
        return rules.statements("$halo", 2, 4)
    return rules.statements("$statement", 2, 6)


def stencils(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.fix("width", "place")
    rules.narrow(index=2)
    head = rules.choice(
        [
            "if (const int row = n / 2; true)",
            "for (int row = 0; row < n; row++)",
            "for (int row = n; row > 0; row -= k)",
        ]
    )
    body = [
        required("const auto* far = (const u8*)p.far;"),
        required("const int top = 0x7fffffff - k + 1, bottom = -top - 1, column = t + k;"),
        block(head, point(rules)),
    ]
    return in_own_slices(rules, choose_arrays(rules), body)
