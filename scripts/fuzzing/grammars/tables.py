"""Local arrays, constant tables and arrays in a parameter, with fixed and varying indices."""

from ..kernel import Kernel, Statement, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "size": ["3", "4", "5", "8", "12"],
    "head": [
        *["for (int i = 0; i < $size; i++)"] * 2,
        "for (int i = $size - 1; i >= 0; i--)",
        "for (int j = 0; j < 3; j++) for (int i = j; i < $size; i++)",
        "for (int i = 0; i < n; i++)",
        "for (u32 i = k; i < n; i++)",
        "for (int i = 0; i < (n & 3) + (k & 1); i++)",
    ],
    "slot": ["i % $size", "i % $size", "(i + 1) % $size", "order[i % 4] % $size", "sum % $size"],
    "entry": ["i", "i + k", "4 * i + $small", "n * k + i", "sum % 512"],
    "read": [
        "local[$slot]",
        "local[$slot]",
        *["large[$entry]"] * 3,
        "grid[k][i]",
        "p.table[i % 8]",
        "pick(p, i + k)",
        "a[i]",
    ],
    "statement": [
        "sum = sum * 31 + $read;",
        "sum = sum * 3 + u32($read) / (i + 1);",
        "local[$slot] = $read + sum;",
        "local[$slot] ^= $read;",
        "if ($read & 1) local[$slot] = last++;",
        "b[i] = $read;",
    ],
}


def tables(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.fix("size")
    rules.narrow(slot=2, read=3)
    loops = [
        block(rules.expand("$pragma $head"), rules.statements("$statement", 1, 3))
        for _ in range(rules.randint(1, 2))
    ]
    text = "".join(line for loop in loops for line in loop.lines())
    optional_helpers = {
        "order": "static __device__ const u8 order[4] = {2, 0, 7, 1};",
        "pick": rules.expand(
            "$inlining __device__ u32 pick(Extra q, u32 i) "
            "{ q.table[i % 3] += i; return q.table[i % 8]; }"
        ),
    }
    body = [
        required(rules.expand("$element local[$size];")),
        required(rules.expand("for (int i = 0; i < $size; i++) local[i] = a[i];")),
        *loops,
        Statement(rules.expand("for (int i = 0; i < $size; i++) last = last * 3 + local[i];")),
    ]
    helpers = [required(code) for name, code in optional_helpers.items() if name in text]
    return in_own_slices(rules, choose_arrays(rules), body, helpers)
