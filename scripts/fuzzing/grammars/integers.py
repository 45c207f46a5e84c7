"""Integer idioms that have a pass of their own, on values at the edges of their types."""

from ..kernel import Kernel, block, required
from .frame import MIX, Arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for (int i = 0; i < n; i++)"] * 2,
        "if (const int i = n; true)",
        '_Pragma("unroll 1") for (int i = 0; i < n; i++)',
        "for (int i = 0; i < 3; i++)",
    ],
    "value": ["a[i]", "b[i]", "b[i + 1]", "sum", "last", "(b[i] >> (a[i] & 63))", "(a[i] ^ sum)"],
    "fixed": ["k", "-k", "p.width", "p.base", "p.table[1]", "wide", "(wide >> n)", "i64(n) - 2"],
    "type": ["int", "u32", "i64", "u64"],
    "any_type": ["$type", "$type", "u8", "i8", "u16", "i16"],
    "divisor": ["$fixed", "$fixed", "$fixed", "$value"],
    "division": ["x / d", "x % d", *["u64(x / d) * 5 + x % d"] * 3],
    "divide": [
        "{ using T = $type; const T x = $value, d = $divisor;"
        " if (d != 0 && (d != T(-1) || x != T(1ull << (8 * sizeof(T) - 1))))"
        " sum = sum * 3 + mix(u64($division)); }"
    ],
    "factor": ["1664525u", "0x9e3779b9u", "6364136223846793005ull", "69069u"],
    "statement": [
        *["$quotient"] * 2,
        *["$rotation"] * 2,
        "$distance",
        "$high_half",
        "$recurrence",
        *["$extremum"] * 2,
        "$choice",
        "$assembly",
    ],
    "quotient": [
        "$divide",
        "{ const u64 x = $value, d = ($fixed) | 1; sum = sum * 3 + mix($division); }",
        "{ const i64 x = i64($value) >> 1, d = ($divisor) | 1; sum += mix($division); }",
    ],
    "rotation": [
        "{ const u32 x = $value; sum ^= x << k | x >> (32 - k); }",
        "{ const u32 x = $value, r = $value % 31 + 1; sum += x << r | x >> (32 - r); }",
        "{ const u32 x = $value; sum += x >> k | x << (32 - k); }",
        "{ const u32 x = $value, r = $value & 63; if (r && r < 32)"
        " sum ^= x << r | x >> (32 - r); }",
        "{ const u32 x = $value, y = $value; sum += x << k | y >> (32 - k); }",
    ],
    "distance": [
        "{ const int d = u8($value) - u8($value); sum += d < 0 ? -d : d; }",
        "sum += abs(int($narrow($value)) - int($narrow($value)));",
        "last = u32(last) + abs((int($value) >> 2) - (int($value) >> 2));",
        "{ const int d = u32($value) - u32($value); if (d != -0x7fffffff - 1) sum += abs(d); }",
    ],
    "high_half": [
        "sum += u64(u32($value)) * u32($value) >> 32;",
        "sum = (u64(u32(sum)) * $factor >> 32) * $factor + $value;",
        "sum += mix(i64(int($value)) * int($value) >> 32);",
        "sum += mix(i64(u64(u32($value)) * u32($value)) >> 32);",
        "sum += mix(($type(u64($value) + wide) + 0ull) >> 32) + (i64($value ^ wide) >> 32);",
    ],
    "recurrence": [
        "last = last * $factor + 12345; sum ^= last; last = last * $factor + $small; sum += last;",
        "{ u32 x = $value; for (int j = 0; j < 3; j++) x = x * u32($factor) + 1, sum ^= x >> j; }",
    ],
    "extremum": [
        "{ $any_type v = $value, w = $value; if (v $order w) $keep; sum += mix(v), last ^= w; }",
        "{ $any_type v = $value, w = $value; last += u64(v $order w ? v : w); }",
        "{ int v = $value, best = last; if (v < 0) v = 0; if (v > best) best = v; last = best; }",
    ],
    "choice": [
        "if (sum & 1) sum += i; else if (sum & 4) last = sum * k; else sum ^= last++;",
        "{ int v = $value; if (v < -9) last += 1; else if (v < 99) last += v + 9; else last = v; }",
        "{ u32 s = $value & 63; if (s > 31) last++; else if (s) last += 1u << s; else last--; }",
        "{ $any_type v = $value, w = $value; last += v $order w && i < k ? v : 7; }",
        "{ $any_type v = $value, w = $value; sum ^= v $order w || last & 1 || i == 2 ? 3 : w; }",
    ],
    "assembly": [
        "{ const u32 x = $value, y = $value; u32 z; PTX_MUL_HI(z, x, y); sum += z; }",
        "{ u32 x = $value, y = $value, z = $fixed; PTX_ADD_CC(x, x, y); PTX_ADDC_CC(y, y, z);"
        " PTX_ADDC(z, z, 0u); sum += x + 3 * y + 5 * z; }",
        "{ u32 x; a[i] = sum; PTX_LOAD(x, &a[i]); a[i] = last; sum += x; }",
        "{ u32 x = $value, y = $fixed, z = 0; $guarded_product sum += z; $guarded_product"
        " last ^= z; $between $guarded_product sum += 3 * z; }",
    ],
    "guarded_product": ["if (($value) & 1) PTX_VOLATILE_MUL_HI(z, x, y);"],
    "between": ["z = 1;", "x += z;", "if (z & 2) y++;"],
    "narrow": ["u8", "u8", "i8", "u16", "i16"],
    "keep": ["v = w", "w = v"],
}


def integers(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(fixed=2)
    rules.fix("factor")
    step = rules.statements("$statement", 2, 4) + rules.statements("b[i] = sum;", 0, 1)
    body = [
        required("const u64 wide = b[k + 50];"),
        block(rules.expand("$head"), step),
    ]
    return in_own_slices(rules, Arrays("u32", "u64"), body, [MIX])
