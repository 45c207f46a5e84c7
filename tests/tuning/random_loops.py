"""Writes a program of random loops, each of which is compared with the host's run of it."""

import random
from pathlib import Path

SWEEP = Path(__file__).resolve().parent.parent / "cases" / "tuning" / "parts" / "sweep.h"
ELEMENTS = ["uint8_t", "uint16_t", "uint32_t", "uint32_t", "uint32_t", "uint64_t"]
COUNTERS = ["int", "int", "unsigned", "size_t", "long long"]
HEADS = [
    *["for (i = 0; i < n; i++)"] * 3,
    "for (i = k; i <= n; i++)",
    "for (i = 0; i != n; i++)",
    "for (i = 1; i < n; i += 3)",
    "for (i = n; i > 0; i--)",
    "for (i = 0; i < 2 * n; i += k)",
    "for (i = k; i < 2 * n; i += unsigned(k))",
    "for (i = 0; i < 12; i++)",
]
PRAGMAS = ["", "", "", "", '_Pragma("unroll")', '_Pragma("unroll 2")', '_Pragma("unroll 3")']
INDICES = [
    *["i"] * 4,
    "i + 1",
    "i + k",
    "int(i) - 2",
    "row * k + i",
    "unsigned(row * n) + i",
    "i * k + row",
    "2 * i",
    "2 * i + 1",
    "n - int(i)",
    "i % k",
    "row",
    "b[i] % 16",
]


def statement(pick):
    def element():
        return f"{pick('ab')}[{pick(INDICES)}]"

    return pick(
        [
            f"sum = sum * 31 + {element()};",
            f"sum = sum * 31 + {element()} * uint64_t({element()});",
            f"last = {element()};",
            f"sum = sum * 3 + ((i + k) & 1 ? {element()} : (i + row + n) & 3);",
            f"{element()} = sum;",
            f"{element()} += 7;",
            f"b[i] = {element()} + 1;",
            f"b[row] += {element()};",
            f"if ({element()} & 1) sum += {element()};",
            f"if (sum & 2) {element()} = i;",
            "if (sum & 1) sum += i; else if (sum & 4) last = sum * k; else sum ^= last++;",
            "if (i < 9) { if (sum & 8) sum *= 3; } else if (i < 64) sum += last << i;",
            f"{{ {pick(COUNTERS)} v = {element()} - sum, w = last;"
            f" if (v {pick(['<', '<=', '>', '>='])} w) {pick(['v = w', 'w = v'])};"
            " sum += 3ULL * v, last = w; }",
            f"sum += int({element()}) / -k + uint32_t(sum) % k + sum / (k * 0x10001ULL);",
            "if (unsigned at = unsigned(i) - k; at < 50) sum = sum * 5 + a[at];",
            "if (unsigned at = k - unsigned(i); at < 50) sum = sum * 5 + a[at];",
            "if (int at = unsigned(i) + 0x7ffffffbu; at < 0) sum = sum * 5 + a[at + 0x80000000LL];",
        ]
    )


def program(seed, count):
    generator = random.Random(seed)
    pick = generator.choice
    text, sweeps = f'#include "{SWEEP}"\n', ""
    for number in range(count):
        a, b = pick(ELEMENTS), pick(ELEMENTS)
        loops = "".join(
            f"    {pick(PRAGMAS)} {pick(HEADS)} {{ "
            + " ".join(statement(pick) for _ in range(generator.randint(1, 3)))
            + " }\n"
            for _ in range(generator.randint(1, 2))
        )
        text += (
            f"struct Loop{number} {{\n"
            f"__host__ __device__ static uint64_t run({a}* a, {b}* b, int n, int k) {{\n"
            f"  uint64_t sum = 1, last = 0;\n  {pick(COUNTERS)} i = 0;\n"
            f"  for (int row = 0; row < {pick(['1', 'k'])}; row++) {{\n{loops}  }}\n"
            "  return sum + 3 * last + 5 * uint64_t(i);\n}};\n"
        )
        sweeps += f'  failures += !sweep<Loop{number}, {a}, {b}>("Loop{number}");\n'
    return f"{text}int main() {{\n  int failures = 0;\n{sweeps}  return failures != 0;\n}}\n"
