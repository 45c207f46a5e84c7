"""Loops between global, shared and local memory, through pointers whose origin may be hidden."""

from ..kernel import Kernel, Statement, block, required
from .frame import Arrays, in_own_slices
from .rules import Rules

# Each gives a thread 128 words of its own.
PLACES = {
    "a": "",
    "b": "",
    "local": "u32 local[128];",
    "tile": "__shared__ u32 tiles[2][128]; u32* tile = tiles[threadIdx.x];",
    "words": "u32* words = dynamic_words + 128 * threadIdx.x;",
    "variable": "u32* variable = variables[t];",
}
RULES = {
    "pointer": ["$place", "$place + k", "$place + $small", "(k & 1 ? $place : $place) + 1"],
    "head": [
        *["for ($counter i = 0; i < n; i++)"] * 3,
        "for ($counter i = n; i > 0; i--)",
        "for ($counter i = 0; i < n; i += k)",
        "for ($counter i = 0; i < 8; i++)",
    ],
    "index": [*["i"] * 4, "i + $small", "i + k", "2 * i", "2 * i + 1", "k", "n - i + 8"],
    "bytes": ["3", "4", "6", "8", "12", "16", "24", "40"],
    "statement": [
        *["to[$index] = from[$index] + 1;"] * 2,
        "to[$index] += from[$index] * from[$index];",
        "sum = sum * 31 + from[$index];",
        "to[$index] = sum++;",
        "to[2 * i] = from[2 * i + 1], to[2 * i + 1] = from[2 * i];",
        "{ u8 held[$bytes]; memcpy(held, (const u8*)from + $index, sizeof held);"
        " memcpy((u8*)to + $index, held, sizeof held); }",
        "{ struct Row { u32 at[$small]; }; const Row row = *(const Row*)&from[$index];"
        " *(Row*)&to[$index] = row; }",
        "memset((u8*)to + $index, k, $bytes);",
        "{ u32* old = to; to = from, from = old; }",
    ],
}


def spaces(rules: Rules) -> Kernel:
    rules.define(RULES)
    places = rules.sample(list(PLACES), 2)
    rules.define({"place": places})
    rules.narrow(index=2, statement=3)
    each = '_Pragma("unroll 1") for (int j = 0; j < 128; j++)'
    loop = block(rules.expand("$pragma $head"), rules.statements("$statement", 1, 2))
    head = "$inlining __device__ u32 work(u32* to, u32* from, u32 sum, int n, int k)"
    helpers = [
        *[required("__device__ u32 variables[4][128];")] * ("variable" in places),
        block(rules.expand(head), [loop, required("return sum;")], optional=False),
    ]
    body = [
        *(required(f"{PLACES[name]} {each} {name}[j] = a[j + 200];") for name in places),
        required(rules.expand("sum += work($pointer, $pointer, sum, n, k);")),
        *(Statement(f"{each} last = last * 3 + {name}[j];") for name in places),
    ]
    return in_own_slices(rules, Arrays(), body, helpers)
