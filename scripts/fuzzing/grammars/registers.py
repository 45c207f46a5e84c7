"""Loops that hold many values: invariants, swizzled indices, packed halves, flags, bit counts."""

from ..kernel import Kernel, Statement, block, required
from .frame import MIX, choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for (int i = 0; i < n; i++)"] * 2,
        "for (u32 i = t & 1; i < n; i += k)",
        "for (int j = 0; j < k % 3 + 1; j++) for (int i = j; i < n; i++)",
    ],
    "value": ["a[i]", "b[i]", "sum", "last"],
    "flag": ["k > 3", "p.base & 1", "n & k", "p.table[2] < p.width", "t & 1", "sum & 1"],
    "row": ["16", "64", "256", "8", "4", "6", "258", "1028", "0xffffff00u"],
    "flip": ["2", "6", "7", "(k & 7)", "(t & 3)", "k"],
    "part": ["u16", "u32", "u32", "u8"],
    "statement": ["$flagged", "$swizzle", "$counting", "$repacking", "$repacking"],
    "flagged": [
        "if ($flag) b[i] = sum + $value; else sum = sum * 3 + $value;",
        "sum = sum * 5 + ($flag ? u64($value) : last * 3);",
        "if ($flag) if (a[i] & 4) break;",
    ],
    "swizzle": [
        "{ const u32 x = u32($value) + $row; sum += mix(x ^ $flip) + x; }",
        "{ const u32 x = u32($value) * 512 | $row; sum += mix(x ^ $flip) + x; }",
    ],
    "counting": [
        "{ u32 c = k; for (u32 v = $value; v; v &= v - 1) c++; sum = sum * 3 + c; }",
        "{ u8 c = 250; u64 v = $value; do v &= v - 1, c++; while (v); sum = sum * 3 + c; }",
        "{ u32 c = 0; for (u64 v = $value; v; v &= v - 1) c++, last ^= v; sum += c; }",
        "{ u32 c = 0; for (u32 v = $value; v & 0xfff; v &= v - 1) c++; sum += c; }",
    ],
    "repacking": [
        *["{ sum += mix($packed); $unpack last += u64(low) * high; }"] * 3,
        *["{ $pair if ($flag) memcpy(&h, $real, 4); $use }"] * 2,
        "if ($flag) { $unpack last += u64(low) * high; }",
        "{ sum += mix($packed); const u32 w = mix($value); low = w >> 16, high = w; }",
        "{ sum += mix($packed); high = u32(mix($value)) >> 16; }",
    ],
    "pair": ["struct alignas(4) Pair { u16 x, y; } h{u16(k), 3};"],
    "real": ["(const Pair*)p.reals + i + t"],
    "use": ["b[i] = 1; last += u64(h.x) * 3 + h.y;"],
    "unpack": ["const u32 w = u32($value) * 69069; low = w, high = w >> 16;"],
    "packed": [*["u32(high) << 16 | u16(low)"] * 3, "u32(high) << 15 | u16(low)"],
    "guard": ["", "", "if (last & 2)", "for (int j = 0; j < k % 3; j++)"],
    "invariant": ["(x + {n}) * y", "(x ^ {n}) + y", "x * {n}u + y", "u64(x + {n}) * y", "x >> {n}"],
}


def invariants(rules: Rules) -> list[Statement]:
    """Enough of them to leave the loop short of registers."""
    form = rules.expand("$invariant")
    return [
        Statement(f"sum = (sum >> 1) * 3 ^ ({form.format(n=number)});")
        for number in range(1, rules.choice([20, 28, 32]))
    ]


def around(rules: Rules, loops: list[Statement]) -> list[Statement]:
    """A prologue and an epilogue with the same values, which `loops` has no use for."""
    form = rules.expand("$invariant")
    values = [form.format(n=number) for number in range(3, 24)]
    form = rules.expand("$guard last = (last >> 1) * 5 ^ ({});")
    return [
        *(Statement(f"sum = (sum >> 1) * 7 ^ ({value});") for value in values),
        *loops,
        *(Statement(form.format(value)) for value in values),
    ]


def registers(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.fix("part", "packed")
    rules.narrow(flag=2)
    loops = [
        block(
            rules.expand("$pragma $head"),
            rules.statements("$statement", 1, 3) + (invariants(rules) if rules.chance(0.3) else []),
        )
        for _ in range(rules.randint(1, 2))
    ]
    bounds = ""
    if rules.chance(0.25):
        bounds = "__launch_bounds__(1024, 2)"
        rules.fix("invariant")
        inner = block(rules.expand("$head"), invariants(rules))
        loops = [block("for (int row = 0; row < k; row++)", [*loops, inner, *invariants(rules)])]
    elif rules.chance(0.25):
        bounds = "__launch_bounds__(1024, 2)"
        loops = around(
            rules, [*loops, block(rules.expand("$head"), rules.statements("$flagged", 2, 3))]
        )
    body = [
        required("const u32 x = (t + p.base) * 69069, y = mix(x + k);"),
        required(rules.expand("$part low = x, high = x >> 16;")),
        *loops,
        Statement(rules.expand("last += mix($packed) + high;")),
    ]
    return in_own_slices(rules, choose_arrays(rules), body, [MIX], bounds)
