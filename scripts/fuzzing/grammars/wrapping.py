"""32-bit indices that wrap round between two accesses, in an array that is long enough."""

from ..kernel import Kernel, Statement, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "far_element": ["u8", "u16", "u32", "u32"],
    "shift": ["0", "0", "k", "p.width"],
    "start": ["p.base", "p.base", "p.base + t", "p.base & ~3u", "p.base * 3", "0u - k"],
    "head": [
        "for (u32 i = 0, x = start; i < n; i++, x++)",
        "for (u32 x = start, i = 0; x != start + n; x++, i++)",
        "for (u32 x = start + n, i = 0; x != start; x--, i++)",
        "for (u32 x = start, i = 0; x - start < n; x += k, i++)",
        "for (u32 x = start, i = 0; x < start + n; x++, i++)",
        "for (u32 i = 0, x = start; i < n; i++, x += $small)",
        "for (u32 i = 0, x = start + n; i < n; i++, x -= $small)",
        "for (u32 i = 0, x = start; i < n; i++, x += k)",
        "for (u32 i = 0, x = start; i < n; i++, x += 0x80000001u)",
        "for (u32 i = 0, x = start; i < n; i++, x -= k)",
        "for (u32 i = 0, x = start; i < n; i++, x += (u32(k) << 31) - k)",
        "for (u32 i = 0; i < n; i++) if (const u32 x = start + i * (u32(k) << 31 | 3); true)",
        "for (int i = 0; i < n; i++) if (const u32 x = start + i; true)",
        "for (i64 i = 0; i < n; i++) if (const u32 x = start + i; true)",
        # Counters that end just below the highest value of their type.
        "for (u32 x = ~7u - n - k, i = 0; x < ~7u - t; x += k, i++)",
        "for (int y = 0x7ffffff0 - n, i = 0; y < 0x7ffffff0 + k; y += k, i++) if (u32 x = y; true)",
    ],
    "offset": ["x", "x", "x + $small", "x - $small", "x + k", "x + 2 * k", "2 * x", "0u - x"],
    "index": [
        *["u32($offset)", "int($offset)"] * 3,
        "u64(x) + $small",
        "i64(int(x)) - $small",
        "u8($offset)",
        "i8($offset)",
        "i8(i8(x) + $small)",
    ],
    "minuend": ["0", "k", "-k", "5", "-9"],
    "cast": ["u32", "int"],
    "statement": [
        *["sum = sum * 31 + far[$index];"] * 3,
        "b[i] = far[$index];",
        "b[i] = a[i] + u64(far[$index]);",
        "if (x & 1) sum += far[$index];",
        # Differences that overflow only where their guard fails.
        "if (x & 1) sum += far[int(0u - x)];",
        "if (const i64 d = i64($minuend) - int(x); d == int(d)) sum += far[$minuend - int(x)];",
        "sum = sum * 3 + far[$cast(x)] + 5u * far[$cast(x + 1)];",
        "sum = sum * 3 + far[$cast(x + k)] + 5u * far[$cast(x + 2 * k)] + far[$cast(x + 3 * k)];",
        "last = last * 3 + (&far[$index] - far) + (&far[$index] < &far[$index]);",
        "last = last * 3 + i64(int(x + $small)) * $small + u64(x * 4);",
    ],
}


def neighbours(rules: Rules) -> Statement:
    first = rules.choice([0, 0, 1, -2])
    reads = [
        Statement(rules.expand(f"sum = sum * 31 + far[$cast(x + {first + step})];"))
        for step in range(rules.choice([2, 4, 4, 8]))
    ]
    start = rules.choice(["start", "p.base + 4 * t", "p.base * 4"])
    return block(
        f"if (const u32 x = {start}, i = 0; true)", reads + rules.statements("$statement", 0, 2)
    )


def wrapping(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.fix("far_element", "cast", "minuend")
    rules.narrow(index=2, statement=2)
    loop = block(rules.expand("$pragma $head"), rules.statements("$statement", 1, 2))
    body = [
        required(rules.expand("const auto* far = (const $far_element*)p.far + $shift;")),
        required(rules.expand("const u32 start = $start;")),
        neighbours(rules) if rules.chance(0.3) else loop,
    ]
    return in_own_slices(rules, choose_arrays(rules), body)
