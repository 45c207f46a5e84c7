"""Floating point, which must be exact to the bit where products are not fused."""

from ..kernel import Kernel, Statement, block, required
from .frame import Arrays, in_own_slices
from .rules import Rules

RULES = {
    "head": [
        *["for (int i = 0; i < n; i++)"] * 2,
        '_Pragma("unroll 1") for (int i = 0; i < n; i++)',
        "if (const int i = n; true)",
        "for (int i = 0; i < 5; i++)",
    ],
    "load": ["f[i]", "f[i + k]", "f[2 * i + 1]", "float(int(a[i]) >> 12)"],
    "variable": ["x", "y", "z"],
    "value": ["$variable", "$load", "$load", "c"],
    "constant": ["0.5f", "-3.0f", "0.1f", "1e-3f", "0.0f", "-0.0f", "2.0f"],
    "floor": ["1e-6f", "1.0f", "1.2e-38f", "1e-40f", "0.0f", "-1e-40f"],
    "operator": ["+", "-", "*", "/"],
    "expression": [
        "$value $operator $value",
        "$value * $value + $value",
        "$value $operator $constant",
        "$constant $operator $value",
        "-($value $operator $value)",
        "fmaf($value, $value, $value)",
        "sqrtf(fabsf($value)) + $load",
        "$value / $value + $load",
        "sqrtf(fabsf(c) + k) * $value",
        "$value / float(i + 1) + sqrtf(i + 2.0f)",
        "float(sqrt(double(fabsf($value))) / (c + 0.3))",
        "float(double($value) * $value + 0.1)",
        "$value $order $value ? $value : $value",
        "float($integer(sum * 0x9e3779b97f4a7c15ull))",
        "__half2float(__hadd(__float2half($value), __hmul(h, __float2half($value))))",
    ],
    "call": ["nextafterf($variable, $variable)", "nextafterf(x, c)", "logbf($variable)"],
    "quotient": ["$variable / $variable", "1 - c / $variable", "sqrtf(fabsf($variable))"],
    "signed": ["(t & 1 ? -x : x)", "(t & 1 ? y : -y)", "(t & 1 ? -1.0f : 1.0f) * z"],
    "half": ["__half_as_ushort(__float2half($load))"],
    "shift": ["16", "16", "15"],
    "invariant": ["sqrtf(fabsf(c))", "rsqrtf(fabsf(c) + k) + 1", "float(sqrt(k + 0.5))"],
    "integer": ["int", "u32", "i64", "u64", "i16", "u8"],
    "statement": [
        *["$variable = $expression;", "sum = sum * 3 + bits($expression);"] * 2,
        "b[i] = bits($expression);",
        "if (a[i] & 1) $variable += $expression;",
        "{ const float u = $value, v = $value; sum += bits(rsqrtf(u * u + v * v + $floor)); }",
        "{ const float u = $value; sum += bits(rsqrtf(fabsf(u) + $floor)); }",
        "{ const float u = $value; sum += bits(rsqrtf(fmaf(u, u, $floor))); }",
        *["if (a[i] % 32 == 7) goto done; $variable += $invariant * $load;"] * 4,
        *["sum += bits($call); if (a[i] & 1) $variable += $call; last += bits($call);"] * 2,
        *["$variable = $variable $order $constant ? $quotient : $variable;"] * 2,
        *["sum += u32($half) << $shift | $half; last += u32($half) * 65537;"] * 2,
        *["x = $signed + y; z = z + $signed;"] * 2,
        "sum += bits(clipped($variable) * clipped($variable)) + bits(clipped(x));",
        "if (a[i] & 1) x += $load; else if (x < y) last++; else sum++;",
        *["{ float u = $load; if (u > c) u = u * u * u * x - y * u + z / 4; z = u + $load; }"] * 2,
        "if (i > 0 && x > 9) { sum += i; goto done; } y += $invariant;",
        "if (x < -1) y = $constant; else if (x < 1) y = x * z; else y = z - x;",
        "if (const float u = $value; fabsf(u) < 100) last += int(u) + u32(fabsf(u) * 9);",
    ],
    "force": [
        "-u / (sqrtf(u * u + c * c) + 1)",
        "c / (u * u + 1) - u",
        "u * rsqrtf(u * u + 0.01f)",
        "sqrtf(fabsf(u)) * c",
    ],
    "kick": ["y += force(x) * 0.125f;", "y = y * 0.5f - force(x);", "z += force(x);"],
    "drift": ["x += y * 0.25f;", "x = x * 0.5f + f[i];", "if (a[i] & 1) x += y;"],
}
CLIPPED = required("__device__ float clipped(float u) { if (u > 1) return 1 / u; return u; }")


def integrator_step(rules: Rules) -> list[Statement]:
    """Ends with the force that the next step starts with."""
    step = [Statement(rules.expand(part)) for part in ("$kick", "$drift", "$kick")]
    for statement in rules.statements("$statement", 0, rules.chance(0.5)):
        step.insert(rules.randint(0, len(step)), statement)
    return step


def floats(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(expression=3)
    step = rules.statements("$statement", 2, 4)
    if rules.chance(0.3):
        step = integrator_step(rules)
        rules.define({"head": ["$pragma for (int i = 0; i < n; i++)"]})
    body = [
        required("const float* f = p.reals + 100 * t + 9 * n;"),
        required("float x = f[90], y = f[91], z = f[92]; const float c = f[93];"),
        required("const __half h = __float2half(c);"),
        required(rules.expand("const auto force = [=](float u) { return $force; };")),
        block(rules.expand("$head"), step),
        required("done:;"),
        Statement("last += bits(x) + 3 * bits(y) + 5 * bits(z);"),
    ]
    return in_own_slices(rules, Arrays(), body, [CLIPPED])
