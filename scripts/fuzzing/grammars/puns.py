"""The bits of floats as integers of any width, and back. PTX registers hold both without a type."""

from ..kernel import Kernel, block, required
from .frame import Arrays, in_own_slices
from .rules import Rules

# Every operand is finite, so that no result is a NaN.
RULES = {
    "head": ["for (int i = 0; i < n; i++)", "if (const int i = n; true)"],
    "operator": ["+", "-", "*"],
    "float": [
        "f[i] $operator f[i + k]",
        "f[i] + 12582912.0f",
        "a[i] & 1 ? f[i] : f[k]",
        "float($narrow(a[i]))",
        "sqrtf(fabsf(f[i]))",
        "pun<float>(u32(u16(a[i]))) + f[i]",
        "pun<float>(a[i] & 0xbfffffff) $operator f[k]",
    ],
    "double": [
        "double(f[i]) $operator 0.1",
        "f[i] + 6755399441055744.0",
        "a[i] & 1 ? f[i] * 0.3 : f[k] + 0.7",
        "double(f[i])",
        "pun<double>(u64(a[i])) * 3",
    ],
    "half": ["__hadd(__float2half(i8(a[i])), __float2half(k * 0.3f))", "__float2half(f[i])"],
    "bits": [*["pun<u32>(float($float))", "pun<u64>(double($double))"] * 2, "pun<u16>($half)"],
    "part": [*["$bits"] * 4, "$bits >> 8", "u64($bits) >> 32", "($bits & 0xffffff)"],
    "narrow": ["u8", "i8", "u16", "i16", "u32", "int"],
    "statement": [
        *["*(Stored*)(b + 100 + i) = $part;"] * 2,
        "sum = sum * 3 + $narrow($part);",
        "sum = sum * 3 + pass<$narrow>($part);",
        "{ volatile $narrow held = $part; last += held; }",
        "{ const auto x = $bits; b[i] = x, ((u8*)(b + i + 50))[k] = x; }",
        "sum += call([&] { return $narrow($part); });",
    ],
}
HELPERS = [
    "template <class To, class From> __device__ To pun(From from)"
    " { To to; memcpy(&to, &from, sizeof to); return to; }",
    "template <class T> __device__ __noinline__ u32 pass(T x) { return x * 3u; }",
    "template <class F> __device__ __noinline__ auto call(F f) { return f(); }",
]


def puns(rules: Rules) -> Kernel:
    rules.define(RULES)
    body = [
        required(rules.expand("using Stored = $narrow;")),
        required("const float* f = p.reals + 100 * t + 9 * n;"),
        block(rules.expand("$head"), rules.statements("$statement", 1, 3)),
    ]
    return in_own_slices(
        rules, Arrays("u32", "u64"), body, [required(helper) for helper in HELPERS]
    )
