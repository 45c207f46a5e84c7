"""Structs and unions that are passed, returned and copied, and must keep every member's bytes."""

from dataclasses import dataclass, field

from ..kernel import Kernel, Statement, block, required
from .frame import Arrays, in_own_slices
from .rules import Rules

SCALARS = ["u8", "i8", "i16", "u32", "int", "i64", "float", "double", "bool"]
RULES = {
    "seed": ["sum", "a[k]", "last + n"],
    "statement": [
        "r = make($seed, which);",
        "s = pass(r);",
        "r = choose(r, s, sum & 1);",
        "{ const Record old = r; r = s; s = old; }",
        "{ Record row[3] = {r, s, r}; row[k % 3] = make($seed, which); r = row[n % 3]; }",
        "for (int i = 0; i < k; i++) { const Record old = pass(r); r = s; s = old; }",
        "{ __shared__ Record slots[2]; slots[threadIdx.x] = r; __syncthreads();"
        " r = slots[threadIdx.x ^ 1]; __syncthreads(); }",
        "s = [=] { return r; }();",
        "s = (k & 1 ? pass : renew)(r);",
        "sum = sum * 3 + digest(renew(r), which);",
        "sum = sum * 3 + digest(s, which);",
    ],
}


@dataclass
class Type:
    name: str
    # The paths to the scalars that are alive, with their types, where `which` is 0 and 1.
    leaves: tuple[list[tuple[str, str]], list[tuple[str, str]]] = field(
        default_factory=lambda: ([], [])
    )


def scalar(rules: Rules) -> Type:
    name = rules.choice(SCALARS)
    return Type(name, ([("", name)], [("", name)]))


def record(rules: Rules, depth: int, definitions: list[str], is_union: bool) -> Type:
    members = [
        record(rules, depth - 1, definitions, not is_union and rules.chance(0.7))
        if depth > 0 and rules.chance(0.8 if is_union else 0.4)
        else scalar(rules)
        for _ in range(2 if is_union else rules.randint(1, 3))
    ]
    result = Type(f"Type{len(definitions)}")
    text = ""
    for position, member in enumerate(members):
        name = f"m{position}"
        suffix, paths = "", [name]
        if member.name in SCALARS and rules.chance(0.2):
            length = rules.randint(9, 40) if rules.chance(0.15) else rules.randint(1, 3)
            suffix, paths = f"[{length}]", [f"{name}[{at}]" for at in range(length)]
        elif member.name in ("u32", "int") and not is_union and rules.chance(0.3):
            suffix = f" : {rules.randint(2, 20)}"
        text += f" {member.name} {name}{suffix};"
        for which in [position] if is_union else [0, 1]:
            result.leaves[which].extend(
                (f".{path}{rest}", kind) for path in paths for rest, kind in member.leaves[which]
            )
    alignment = "alignas(16) " if rules.chance(0.1) else ""
    definitions.append(f"{'union' if is_union else 'struct'} {alignment}{result.name} {{{text} }};")
    return result


def value_of(kind: str, position: int) -> str:
    mixed = f"(seed + {position}) * 0x9e3779b97f4a7c15ull"
    if kind in ("float", "double"):
        return f"int({mixed} >> 40) * 0.37f"
    return f"{mixed} >> 63" if kind == "bool" else f"{kind}({mixed} >> 7)"


def records(rules: Rules) -> Kernel:
    rules.define(RULES)
    definitions: list[str] = []
    top = record(rules, 2, definitions, rules.chance(0.4))
    stores, loads = [], []
    for which, leaves in enumerate(top.leaves):
        test = f"if (which == {which})"
        sets = [f"r{path} = {value_of(kind, at)};" for at, (path, kind) in enumerate(leaves)]
        stores.append(block(test, map(required, sets), optional=False))
        gets = [
            f"hash = hash * 31 + {'bits' if kind in ('float', 'double') else 'u64'}(r{path});"
            for path, kind in leaves
        ]
        loads.append(block(test, map(Statement, gets)))

    def function(head: str, *body: Statement) -> Statement:
        return block(rules.expand(f"$inlining __device__ {head}"), body, optional=False)

    helpers = [
        *map(required, definitions),
        required(f"using Record = {top.name};"),
        function(
            "Record make(u64 seed, int which)",
            required("Record r;"),
            *stores,
            required("return r;"),
        ),
        function(
            "u64 digest(Record r, int which)",
            required("u64 hash = 0;"),
            *loads,
            required("return hash;"),
        ),
        function("Record pass(Record r)", required("return r;")),
        function("Record renew(Record r)", required("Record copy = r; r = Record(); return copy;")),
        function("Record choose(Record r, const Record& s, bool c)", required("return c ? r : s;")),
    ]
    body = [
        required(f"const int which = {rules.choice(['n & 1', 'n & 1', '0', '1'])};"),
        required("Record r = make(a[0], which), s = make(b[0], which);"),
        *rules.statements("$statement", 1, 3),
        Statement("last += digest(r, which) + 3 * digest(s, which);"),
    ]
    return in_own_slices(rules, Arrays(), body, helpers)
