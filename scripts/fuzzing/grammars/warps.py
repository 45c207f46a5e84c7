"""Shuffles and votes under divergence. `mask` always names the lanes that are there."""

from ..kernel import Kernel, Statement, block, required
from .frame import Arrays, assemble, launches_of
from .rules import Rules

RULES = {
    "value": ["u32(sum)", "u32(last)", "a[t]", "t * k", "u32(k)"],
    "condition": ["sum & 1", "lane < n", "lane % 3 == 0", "a[t] & 4", "t & k", "k > 3", "lane > 0"],
    "trips": ["lane % 4", "a[t] % 5", "k", "t / 32 + k"],
    "segment": ["32", "32", "16", "8", "2"],
    "among_some": [
        "sum = sum * 3 + __shfl_sync(mask, $value, __ffs(mask) - 1);",
        "last += __shfl_sync(mask, $value, 31 - __clz(mask));",
        "sum += __ballot_sync(mask, ($condition) != 0);",
        "last += __any_sync(mask, ($condition) != 0) + 2 * __all_sync(mask, ($condition) != 0);",
        "sum ^= __match_any_sync(mask, $value & 3);",
        "sum += __popc(mask & ((1u << lane) - 1));",
        "{ const u32 x = __shfl_sync(mask, $value, __ffs(mask) - 1); if ($condition) sum += x; }",
        "b[t] = $value; __syncwarp(mask); sum += b[t - lane + __ffs(mask) - 1]; __syncwarp(mask);",
        "if ($condition) sum += a[t + 1]; else last ^= sum;",
    ],
    "among_all": [
        "$among_some",
        "sum += __shfl_xor_sync(mask, $value, $small);",
        "sum = sum * 3 + __shfl_up_sync(mask, $value, $small, $segment);",
        "last += __shfl_down_sync(mask, $value, k, $segment);",
        "sum ^= __shfl_sync(mask, $value, lane * k, $segment);",
        "for (int d = 16; d > 0; d /= 2) sum += __shfl_down_sync(mask, u32(sum), d);",
    ],
    "uniform_loop": [
        "for (int i = 0; i < n % 16; i++)",
        "for (int i = 0; i < k + t / 32; i++)",
        "for (int i = 0; i < n; i += 8 + k)",
    ],
}


def region(rules: Rules, depth: int, is_whole_warp: bool) -> list[Statement]:
    statements = rules.statements("$among_all" if is_whole_warp else "$among_some", 1, 2)
    if depth == 0:
        return statements
    outer = f"const u32 outer{depth} = mask;"
    match rules.choice(["branch", "branch", "divergent loop", "uniform loop"]):
        case "branch":
            head = (
                f"{outer} const bool taken = $condition; "
                f"if (const u32 mask = __ballot_sync(outer{depth}, taken); taken)"
            )
            otherwise = f"if (const u32 mask = __ballot_sync(outer{depth}, !taken); !taken)"
            inner = [
                block(rules.expand(head), region(rules, depth - 1, False), optional=False),
                block(otherwise, region(rules, 0, False)),
            ]
        case "divergent loop":
            head = (
                f"{outer} for (u32 i = 0, trips = $trips, mask = outer{depth}; "
                "mask = __ballot_sync(mask, i < trips), i < trips; i++)"
            )
            inner = [block(rules.expand(head), region(rules, depth - 1, False))]
        case _:
            head = "$pragma $uniform_loop"
            inner = [block(rules.expand(head), region(rules, depth - 1, is_whole_warp))]
    statements.insert(rules.randint(0, len(statements)), block("", inner))
    return statements


def warps(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(among_some=3, condition=3)
    body = [
        required("const u32 lane = t % 32, mask = ~0u;"),
        *region(rules, rules.randint(1, 2), is_whole_warp=True),
    ]
    arrays = Arrays(restrict=rules.choice(["", "__restrict__"]))
    return assemble(rules, arrays, body, launches_of(rules, 1, 64)[::3])
