"""Runs of neighbouring accesses, which may be merged only where they are aligned and apart."""

from ..kernel import Kernel, Statement, block, required
from .frame import choose_arrays, in_own_slices
from .rules import Rules

RULES = {
    "origin": [
        *["4 * i"] * 3,
        "8 * i",
        "2 * i",
        "16 * i",
        "i * pitch",
        "4 * i + $small",
        "4 * i + pitch",
        "i * n % 64",
        "(i * pitch) / 2",
        "(i * pitch) >> 1",
        "i * k * 2",
        "4 * (i + k)",
        "(sum & 1) ? 4 * i : pitch",
        "4 * i > n ? 4 * i : n",
        "i * blockDim.x",
    ],
    "pitch": ["p.width + 4", "p.width & 15", "k + 1", "n / 2"],
    "head": [
        "if (const Index i = t; true)",
        "if (const Index i = threadIdx.x; i < n)",
        "for (Index i = 0; i < n / 2; i++)",
        '_Pragma("unroll 1") for (Index i = 0; i < n / 2; i++)',
        "for (Index i = threadIdx.x; i < n / 2; i += blockDim.x)",
    ],
    "source": ["a", "a", "a", "b", "tile"],
    "target": ["b", "b", "b", "a", "tile"],
    "update": [
        "{0} + 1ull",
        "{0} - u32($small)",
        "{0} * 3u",
        "{0} >> 2",
        "({0} < 9 ? 9 : {0})",
        "{0}",
    ],
    "between": [
        "a[k] = sum;",
        "last += b[k];",
        "b[x + 1] = last;",
        "last += a[y + 2];",
        "last = last * 3 + ((A(*)[2])a)[i + 1][0], last ^= a[i + 1];",
        "((B(*)[3])b)[i][0] = sum, b[i] = last;",
    ],
}


def run_of_accesses(rules: Rules) -> list[Statement]:
    steps = list(range(rules.choice([2, 3, 4, 4, 4, 6, 8])))
    if rules.chance(0.3):
        rules.shuffle(steps)
    source, target = rules.expand("$source"), rules.expand("$target")
    form = rules.choice(["{0}[{1} + {2}]", "({0} + {1})[{2}]"])
    reads = [form.format(source, "x", step) for step in steps]
    writes = [form.format(target, "y", step) for step in steps]
    match rules.choice(["read", "write", "copy", "load then store"]):
        case "read":
            run = [Statement(f"sum = sum * 31 + {read};") for read in reads]
        case "write":
            run = [Statement(f"{write} = sum++;") for write in writes]
        case "copy":
            updates = [rules.expand("$update").format(read) for read in reads]
            run = [Statement(f"{to} = {new};") for to, new in zip(writes, updates, strict=True)]
        case _:
            run = [required(f"const u64 v{at} = {read};") for at, read in enumerate(reads)]
            run += [Statement(f"{write} = v{at} ^ k;") for at, write in enumerate(writes)]
    if rules.chance(0.25):
        run.insert(rules.randrange(len(run)), Statement(rules.expand("$between")))
    return run


def vectors(rules: Rules) -> Kernel:
    rules.define(RULES)
    rules.narrow(origin=2, source=2, target=2, update=1)
    origins = required(rules.expand("const Index x = $origin, y = $origin;"))
    runs = [block("", run_of_accesses(rules)) for _ in range(rules.randint(1, 2))]
    loop = block(rules.expand("$head"), [origins, *runs])
    body = [required(rules.expand("using Index = $counter; const Index pitch = $pitch;")), loop]
    if any("tile" in line for line in loop.lines()):
        size = rules.choice([448, 449, 450])
        each = f'_Pragma("unroll 1") for (int j = 0; j < {size}; j++)'
        body[:0] = [
            required(f"__shared__ A tiles[2][{size}]; A* tile = tiles[threadIdx.x];"),
            required(f"{each} tile[j] = a[j];"),
        ]
        body.append(Statement(f"{each} last = last * 3 + tile[j];"))
    return in_own_slices(rules, choose_arrays(rules), body)
