"""Counted loops over arrays that may overlap: unrolling, early loads and index splitting."""

from ..kernel import Kernel, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for (i = 0; i < n; i++)"] * 4,
        "for (i = k; i <= n; i++)",
        "for (i = 0; i != n; i++)",
        "for (i = t; i < n + 1; i++)",
        "for (i = 0; i < n + t; i++)",
        "for (i = 1; i < n; i += $small)",
        "for (i = n; i > 0; i--)",
        "for (i = 2 * n; i > 2; i -= 2)",
        "for (i = 0; i < 2 * n; i += k)",
        "for (i = k; i < 2 * n; i += u32(k))",
        "for (i = row; i < n; i++)",
        "for (i = 0; i < k + (t & 3); i++)",
        "for (i = 0; i < k; i++)",
        "for (i = 0; i < 12; i++)",
    ],
    "index": [
        *["i"] * 5,
        "i + $small",
        "i + k",
        "int(i) - $small",
        "int(i) - k",
        "row * k + i",
        "row * n + int(i) + 1",
        "u32(row * n) + i",
        "i * k + row",
        "2 * i",
        "2 * i + 1",
        "n - int(i)",
        "p.width - int(i) + 40",
        "i % k",
        "i / 2",
        "40 / (n + t + 13 - int(i) | 1) & 31",
        "row",
        "i8(i + 100) / 2",
        "i8(i8(k + 120) + 5) % 64",
        "b[i] & 15",
    ],
    "at": ["a[$index]", "b[$index]"],
    "statement": [
        "sum = sum * 31 + $at;",
        "sum = sum * 31 + $at * u64($at);",
        "last = $at;",
        "sum = sum * 3 + ((i + k) & 1 ? $at : (i + row + n) & 3);",
        "sum = sum * 3 + ((i + t) & $small);",
        "$at = sum;",
        "{ const auto older = last; last = sum, sum = older + $at; }",
        "{ const auto older = last; last = sum, sum = older; }",
        "switch ($at & 7) { case 0: sum++; case 1: last += i; break; case 5: $at = 1; }",
        "switch ($at & 15) { "
        + " ".join(f"case {n}: sum = sum * {n + 2} + k * (t + {n}) * n; break;" for n in range(13))
        + " }",
        "if (sum & 1) last = $at; else if (t & 1) last = $at; else last = a[i];",
        "if (sum & 2) last = a[$index]; else last = a[$index], b[i] = 5;",
        "$at ^= i + 7;",
        "b[i] = $at + 1ull;",
        "b[$index] = a[$index] + 3ull * a[$index];",
        "a[i] = a[i] * 3ull + $at;",
        "b[row] += u64($at);",
        "sum += a[$first] * 3ull + a[$first + k] + a[$first + 2 * k + 1] + a[k * 3 + $first];",
        "b[$first] = sum, b[$first + k] = 1, b[$first + 2 * k] = 2, b[$first + 3 * k] = 3;",
        "if ($at & 1) sum += $at;",
        "if (sum & 2) $at = i;",
        "sum = sum * 5 + *walker++;",
        "*walker++ = $at + 1ull;",
        "if (n != 0) sum = sum * 7 + p.data[i];",
        "if (($at & 15) == 3) $leave;",
        "sum = sum * 3 + (a + i == (A*)b) + ((char*)(a + i) < (char*)(b + k));",
    ],
    "first": ["int(i)", "i", "row * n", "int(u32(i) + 3)", "-k"],
    "leave": ["break", "continue"],
    "rows": ["1", "1", "k", "2"],
}


def loops(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(index=3, statement=3, first=1)
    inner = [
        block(
            rules.expand("walker = a; $pragma $head"),
            rules.statements("$statement", 1, 3),
        )
        for _ in range(rules.choice([1, 1, 1, 2]))
    ]
    body = [
        required(rules.expand("$counter i = 0; A* walker;")),
        block(rules.expand("for (int row = 0; row < $rows; row++)"), inner),
        *rules.statements("last += i;", 0, 1),
    ]
    return in_own_slices(rules, choose_arrays(rules), body)
