"""What tensor-core code does around its tiles: addresses, descriptors, bounds checks and copies."""

from ..kernel import Kernel, required
from .frame import MIX, Arrays, in_own_slices
from .rules import Rules

COLUMNS = '_Pragma("unroll") for (int j = 0; j < 20; j++)'
RULES = {
    "start": ["p.base", "p.base * 16", "a[k]", "u32(sum) << 10", "u16(p.base)"],
    "distance": ["2", "4", "512", "24576", "0x80000000u", "-256"],
    "low": [
        *["start + $distance"] * 3,
        "start - $distance",
        "start ^ $distance",
        "start | $distance",
        "u16(start + $distance)",
        "u32(u64(start) + $distance)",
        "(start + $distance) * 4",
    ],
    "high": ["0x40000040ull", "0x40000040ull", "0x80000020ull", "u64(k)"],
    "descriptor": [*["$high << 32 | u32($low)"] * 3, "($high << 32) + start + $distance"],
    "row": ["PTX_SHOW_ROW(shown, u32($low)); sum = sum * 31 + shown;"],
    "product": ["PTX_SHOW_DESCRIPTOR(wide, u64($descriptor)); sum = sum * 31 + mix(wide);"],
    "field": ["1", "2", "14", "100"],
    "check": ["left > j", "left > 8 * j - 20", "u32(left) < j"],
    "then": [f"{COLUMNS} sum = sum * 3 + ($check ? j : 1);"],
    "otherwise": [f"{COLUMNS} last = last * 5 + ($check ? j : 7);"],
    "word": ["u32", "u32", "u16"],
    "length": ["17", "31", "32", "33", "47", "129", "200"],
    "statement": [
        "{ u32 shown; $row $row $row }",
        "{ u64 wide; $product $product $product }",
        "{ u32 origin, field; PTX_SHOW_ROW(origin, SHARED_ADDRESS(dynamic_words));"
        " PTX_SHOW_ROW(field, SHARED_ADDRESS(dynamic_words + $field)); sum += field - origin; }",
        *["{ const int left = n - k; if (n & 1) { $then } else { $otherwise } }"] * 2,
        "{ struct Row { $word at[$length]; }; *(Row*)&a[k] = *(Row*)&a[300 + n]; }",
        "{ struct Row { $word at[$length]; }; *(Row*)&a[n] = {}; }",
    ],
}


def tiles(rules: Rules) -> Kernel:
    rules.define(RULES)
    body = [
        required(rules.expand("const u32 start = $start;")),
        *rules.statements("$statement", 1, 3),
    ]
    return in_own_slices(rules, Arrays(), body, [MIX])
