"""What all kernels share: their parameters, their result, and the ways to launch them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..kernel import NAME_MARK, Kernel, Launch, Statement, block, required
from .rules import Rules

BYTES = {"u8": 1, "i8": 1, "u16": 2, "i16": 2, "u32": 4, "int": 4, "u64": 8}
# Loops of no, one and two iterations come first; the rest lie around the unroll factors.
COUNTS = [3, 4, 5, 6, 7, 8, 9, 11, 12, 15, 16, 17, 19, 23, 24, 31, 32, 33, 37, 40]
LAUNCHES = 12
SECOND_HALF = 32768
SLICE_BYTES = 8192
# It folds the high bits down, so that they reach a 32-bit sum.
MIX = required("static __device__ u64 mix(u64 x) { return x ^ x >> 29; }")


@dataclass(frozen=True)
class Arrays:
    """The element types of the parameters `a` and `b`, and their qualifier."""

    a: str = "u32"
    b: str = "u32"
    restrict: str = ""

    @property
    def may_overlap(self) -> bool:
        return not self.restrict and (self.a == self.b or "u8" in (self.a, self.b))


def choose_arrays(rules: Rules) -> Arrays:
    a = rules.expand("$element")
    b = a if rules.chance(0.7) else rules.expand("$element")
    return Arrays(a, b, "__restrict__" if rules.chance(0.2) else "")


def assemble(
    rules: Rules,
    arrays: Arrays,
    body: Iterable[Statement],
    launches: Iterable[Launch],
    helpers: Iterable[Statement] = (),
    bounds: str = "",
) -> Kernel:
    """The body finds its thread in `t`, and leaves its result in `sum`, `last` and memory."""
    extra = rules.choice(["Extra", "Extra", "const Extra", "const __grid_constant__ Extra"])
    head = (
        f'extern "C" __global__ {bounds} void {NAME_MARK}'
        f"(A* {arrays.restrict} a, B* {arrays.restrict} b, "
        f"u64* {arrays.restrict} out, int n, int k, {extra} p)"
    )
    statements = [
        required("const u32 t = blockIdx.x * blockDim.x + threadIdx.x;"),
        required(f"{rules.choice(['u32', 'u64'])} sum = t + 1, last = k;"),
        *body,
        required("out[t] = sum + 0x9e3779b97f4a7c15ull * last;"),
    ]
    types = required(f"using A = {arrays.a}; using B = {arrays.b};")
    code = Statement("", (types, *helpers, block(head, statements, optional=False)))
    return Kernel(code, tuple(launches))


def launches_of(rules: Rules, blocks: int, threads: int) -> list[Launch]:
    """With separate, aligned arrays. n is at most 40, k is 1 to 7, and base is near a wrap."""
    return [
        Launch(
            blocks,
            threads,
            a=1024,
            b=SECOND_HALF + 1024,
            n=n,
            k=rules.randint(1, 7),
            width=rules.choice([-3, 0, 1, 4, 4, 6, 8, 8, 13, 16, 16]),
            base=(rules.choice([0, 1 << 31, 1 << 32]) - rules.randint(-4, n + 4)) % (1 << 32),
        )
        for n in [0, 1, 2, *rules.sample(COUNTS, LAUNCHES - 3)]
    ]


def scatter(rules: Rules, arrays: Arrays, launch: Launch) -> Launch:
    """Misaligns the arrays, and lets them overlap where they may."""
    a = launch.a + BYTES[arrays.a] * rules.choice([0, 0, 0, 0, 1, 2, 3])
    b = launch.b + BYTES[arrays.b] * rules.choice([0, 0, 0, 0, 1, 2, 3])
    if arrays.may_overlap and rules.chance(0.6):
        distance = rules.choice([0, 1, 1, 2, 3, 4, 4, 5, 8, 16, rules.randint(0, 40)])
        b = a - a % BYTES[arrays.b] + BYTES[arrays.b] * distance * rules.choice([-1, 1])
    return launch._replace(a=a, b=b)


def in_own_slices(
    rules: Rules,
    arrays: Arrays,
    body: Iterable[Statement],
    helpers: Sequence[Statement] = (),
    bounds: str = "",
) -> Kernel:
    """Four threads, each of which may use elements -64 to 799 of its own `a` and `b`."""
    own = required(f"a += t * ({SLICE_BYTES} / sizeof(A)), b += t * ({SLICE_BYTES} / sizeof(B));")
    launches = [scatter(rules, arrays, launch) for launch in launches_of(rules, 2, 2)]
    return assemble(rules, arrays, [own, *body], launches, helpers, bounds)
