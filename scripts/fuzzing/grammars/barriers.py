"""Threads that talk through global and shared memory, also behind `__restrict__`.

A kernel is a series of phases, each of which ends in a barrier. Within a phase an array is either
only read, or only added to, or each of its elements belongs to one thread.
"""

from dataclasses import dataclass

from ..kernel import Kernel, Statement, block, required
from .frame import Arrays, assemble, launches_of
from .rules import Rules

THREADS = 64
RULES = {
    "in_warp": ["me", "me ^ 1", "me ^ 31", "me ^ k"],
    "in_block": ["$in_warp", "$in_warp", "63 - me", "(me + 1) % 64", "(me * 5 + k) % 64"],
    "block_barrier": [
        *["__syncthreads();"] * 4,
        "barrier_elsewhere();",
        "PTX_BARRIER();",
        "wait();",
        "sum += __syncthreads_count(sum & 1);",
        "last += __syncthreads_or(sum % 64 == 0);",
        "__threadfence_block(); __syncthreads();",
    ],
    "value": ["sum", "sum + $small", "me + $small", "last++", "0"],
    "repeat": [
        "for (int i = 0; i < n % 8; i++)",
        "for (int i = 0; i < k; i++)",
        "for (int i = 0; i < 2; i++)",
        "for (u32 i = 32; i > 0; i /= 4)",
        "if (n & 1)",
        "if (blockIdx.x == 0)",
    ],
}
HELPERS = {
    "wait": "$inlining __device__ void wait() { __syncthreads(); }",
    "View": "struct View { u32* $restrict data;"
    " __device__ u32& operator[](u32 i) const { return data[i]; } };",
    "get": "$inlining __device__ u32 get(const u32* $restrict from, u32 i) { return from[i]; }",
    "put": "$inlining __device__ void put(u32* $restrict to, u32 i, u32 x) { to[i] = x; }",
}


@dataclass(frozen=True)
class Access:
    """A way to reach the array `{0}` at index `{1}`, and to store `{2}` there."""

    declaration: str
    load: str
    store: str


ACCESSES = [
    *[Access("", "{0}[{1}]", "{0}[{1}] = {2};")] * 4,
    Access("const View {0}_view{{{0}}};", "{0}_view[{1}]", "{0}_view[{1}] = {2};"),
    Access(
        "const auto {0}_at = [&](u32 i) -> u32& {{ return {0}[i]; }};",
        "{0}_at({1})",
        "{0}_at({1}) = {2};",
    ),
    Access(
        "const auto {0}_set = [=](u32 i, u32 x) {{ {0}[i] = x; }};",
        "{0}[{1}]",
        "{0}_set({1}, {2});",
    ),
    Access("u32* {0}_rows[] = {{{0}, {0}}};", "{0}[{1}]", "{0}_rows[k & 1][{1}] = {2};"),
    Access("", "{0}[{1}]", "*(u32*)(u64({0}) + 4 * ({1})) = {2};"),
    Access("", "get({0}, {1})", "put({0}, {1}, {2});"),
    Access("", "{0}[{1}]", "store_elsewhere(&{0}[{1}], {2});"),
    Access("", "load_elsewhere(&{0}[{1}])", "{0}[{1}] = {2};"),
]
SHARED = {
    "tile": "__shared__ u32 tile[64]; tile[me] = me * k;",
    "words": "u32* words = dynamic_words; words[me] = me + n;",
    "alias": "u32* alias = dynamic_alias;",
}


def phase(
    rules: Rules, groups: list[list[str]], access: dict[str, Access], usual: str
) -> Statement:
    statements = []
    for group in rules.sample(groups, rules.randint(1, min(2, len(groups)))):
        use = usual if rules.chance(0.8) else rules.choice(["read", "own", "add"])
        own = rules.expand("$own_index")
        # Between barriers, nvcc takes two extern shared arrays to be apart.
        names = [rules.choice(group)] if "alias" in group else group
        for name in rules.choices(names, k=rules.choice([1, 1, 2])):
            index = own if use == "own" else rules.expand("$index")
            if use == "add":
                text = f"atomicAdd(&{name}[{index}], u32($value));"
            elif use == "read" or rules.chance(0.2):
                text = f"sum = sum * 31 + {access[name].load.format(name, index)};"
            else:
                text = access[name].store.format(name, index, "$value")
            guard = rules.choice([*[""] * 6, "if (me < n) ", "if (sum & 2) "])
            statements.append(Statement(rules.expand(guard + text)))
    rules.shuffle(statements)
    return Statement("", tuple(statements), rules.expand("$barrier"))


def barriers(rules: Rules) -> Kernel:
    rules.define(RULES)
    arrays = Arrays(restrict="__restrict__" if rules.chance(0.75) else "")
    if rules.chance(0.15):
        rules.define({"index": ["$in_warp"], "barrier": ["__syncwarp();"]})
    else:
        rules.narrow(block_barrier=1)
        rules.define({"index": ["$in_block"], "barrier": ["$block_barrier"]})
    if rules.chance(0.6):
        # LLVM can tell these two apart, and so takes a thread's own accesses to be unrelated.
        rules.define({"own_index": ["me"], "index": ["me ^ 1"]})
    else:
        rules.define({"own_index": ["$index"], "index": [rules.expand("$index") for _ in range(3)]})
    rules.define({"restrict": [arrays.restrict, ""]})

    # The names in one group may be the same memory.
    groups = [["a", "b"]] if arrays.may_overlap else rules.choice([[["a"]], [["a"], ["b"]]])
    groups += rules.choice([[], [], [], [["tile"]], [["words", "alias"]]])
    access = {name: rules.choice(ACCESSES) for group in groups for name in group}
    phases = [
        phase(rules, groups, access, ("own", "read")[at % 2]) for at in range(rules.randint(3, 6))
    ]
    if rules.chance(0.4):
        start = rules.randrange(len(phases) - 1)
        phases[start : start + 2] = [block(rules.expand("$repeat"), phases[start : start + 2])]

    shared = [SHARED[name] for name in access if name in SHARED]
    setup = ["const u32 me = threadIdx.x;", *shared, *["__syncthreads();"] * bool(shared)]
    setup += [way.declaration.format(name) for name, way in access.items() if way.declaration]
    body = [*map(required, setup), *phases]
    text = "".join(Statement("", tuple(body)).lines())
    helpers = [required(rules.expand(code)) for name, code in HELPERS.items() if name in text]
    if rules.chance(0.25):
        head = (
            "template <class Sum> $inlining __device__ void "
            "work(u32* $restrict a, u32* $restrict b, Sum& sum, Sum& last, int n, int k)"
        )
        helpers.append(block(rules.expand(head), body, optional=False))
        body = [required("work(a, b, sum, last, n, k);")]

    blocks = rules.choice([1, 2])
    if blocks > 1:
        body.insert(0, required(f"a += blockIdx.x * {THREADS}, b += blockIdx.x * {THREADS};"))
    launches = [
        launch._replace(b=launch.a) if arrays.may_overlap and rules.chance(0.5) else launch
        for launch in launches_of(rules, blocks, THREADS)[::2]
    ]
    return assemble(rules, arrays, body, launches, helpers)
