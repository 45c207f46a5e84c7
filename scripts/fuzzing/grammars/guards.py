"""Accesses under a condition, whose addresses mean something only where it holds."""

from ..kernel import Kernel, Statement, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for ($counter i = 0; i < n; i++)"] * 6,
        "for ($counter i = k; i < n; i++)",
        "for ($counter i = n; i > 0; i--)",
        "for ($counter i = 0; i < n; i += 3)",
        "for ($counter i = t; i < 2 * n; i += k)",
    ],
    "position": ["i", "i + t", "i + t", "i + k", "i + threadIdx.x", "3 * i + k", "n - i + 48"],
    # A condition from which LLVM infers flags, and an index that gets them.
    "guarded": [
        *["if (x % 2 == 0) { const auto at = x + 1; $use }"] * 2,
        "if (x % 2 == 0) { const auto at = $near; $use }",
        "if (x & 1) { const auto at = x - 1; $use }",
        "if (x % 4 == 0) { const auto at = x + $small; $use }",
        "if ((x & 6) == 0) { const auto at = x ^ 2; $use }",
        "if (x % 4 == 0) { const auto at = x / 4; $use }",
        "if ((x & 3) == 3) { const auto at = $near; $use }",
        "if (x >= 5) { const auto at = x - 5; $use }",
        "if (x >= k) { const auto at = x - k; $use }",
        "if (const int at = int(x) - k; at >= 0) { $use }",
        "if (const u32 at = u32(x) - k; at < 50) { $use }",
        "if (const u32 at = k - u32(x) + 9; at < 50) { $use }",
        "if (const int far = u32(x) + 0x7ffffff0u; far < 0) { i64 at = far + 0x80000000ll; $use }",
        "if (x < 8) { const auto at = x + 8; $use }",
        "if (const u8 at = x + 240; at < 100) { $use }",
    ],
    "near": ["x", "x + 1", "x | 1", "x ^ 1", "x + 2", "2 * x + 1"],
    "bounded": [
        *["if (const int at = $shifted; at >= 0 && at < $bound) { $use }"] * 3,
        "if (const int at = $shifted; (sum & 4) && at >= 0 && at < $bound) { $use }",
        "if (const i64 at = $shifted; at >= 0 && at < $bound) { $use }",
        "if (const int at = $shifted; at < 0 || at >= $bound) last++; else { $use }",
        "if (const int at = $shifted; at > 0 && at <= $bound) { $use }",
        "if (const int at = $shifted; at >= 0 && at < int(p.base)) last += at;",
    ],
    "shifted": ["int(x) - 9", "int(u32(x) - k)", "int(k - u32(x) + 5)", "i8(a[x]) % 32"],
    "bound": ["p.width", "p.width", "n - k"],
    "use": [
        *["sum = sum * 5 + a[at];"] * 3,
        "sum += a[at];",
        "b[at] = sum++;",
        "b[at] = a[at] + 1ull;",
        "sum += a[at] * 3ull + b[at + 1];",
    ],
    # `p.data` is null where n is zero, and the only iteration is then the skipped one.
    "pairs": [
        "for ($counter j = 0; j <= n; j++)",
        "for ($counter j = 0; j < n + 1; j++)",
        "for ($counter j = 0; j < n; j++)",
        "for ($counter j = 0; j <= 2 * n; j += 2)",
        "for (int j = n; j >= 0; j--)",
    ],
    "self": ["n / 2", "n ? t : 0", "n & k"],
    "interaction": [
        "sum = sum * 3 + (p.data[self] ^ a[j]);",
        "sum += p.data[k] * u32(b[j]);",
        "last += p.data[t] - p.data[j];",
        "sum += a[self] * u64(a[j]);",
        "if (b[j] & 1) sum += p.data[1];",
    ],
}
PLAIN = ["b[x] = a[x] + sum;", "last += a[x];"]


def guarded_loop(rules: Rules) -> Statement:
    position = required(rules.expand("const $counter x = $position;"))
    return block(rules.expand("$pragma $head"), [position, *rules.statements("$statement", 1, 2)])


def all_pairs(rules: Rules) -> Statement:
    body = [required("if (j == self) continue;"), *rules.statements("$interaction", 1, 3)]
    body += rules.statements("a[j] = sum;", 0, rules.chance(0.2))
    loop = block(rules.expand("$pairs"), body)
    return block("", [required(rules.expand("const $counter self = $self;")), loop])


def guards(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.define({"statement": [rules.choice([*["$guarded"] * 3, *["$bounded"] * 2])] * 6 + PLAIN})
    if rules.chance(0.7):
        rules.fix("counter")
    loop = all_pairs(rules) if rules.chance(0.2) else guarded_loop(rules)
    return in_own_slices(rules, choose_arrays(rules), [loop])
