"""A generated kernel: a tree of statements, and the launches for which it is legal."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

RUNTIME = Path(__file__).parent / "runtime"
SUPPORT = (RUNTIME / "support.h").read_text() + (RUNTIME / "Extra.h").read_text()
NAME_MARK = "KERNEL"


@dataclass(frozen=True)
class Statement:
    """Source text around other statements. Without an optional one, a kernel is still legal."""

    opening: str
    children: tuple["Statement", ...] = ()
    closing: str = ""
    optional: bool = True

    def lines(self, indent: str = "") -> Iterator[str]:
        if self.opening:
            yield indent + self.opening
        for child in self.children:
            yield from child.lines(indent + "  " * bool(self.opening))
        if self.closing:
            yield indent + self.closing


def required(text: str) -> Statement:
    return Statement(text, optional=False)


def block(head: str, children: Iterable[Statement], optional: bool = True) -> Statement:
    return Statement(f"{head} {{".lstrip(), tuple(children), "}", optional)


class Launch(NamedTuple):
    """`a` and `b` are offsets in bytes into one array of 64 KB."""

    blocks: int
    threads: int
    a: int
    b: int
    n: int
    k: int
    width: int
    base: int


@dataclass(frozen=True)
class Kernel:
    code: Statement
    launches: tuple[Launch, ...]

    def size(self) -> int:
        return sum(map(len, self.code.lines())) + len(self.launches)


def kernel_name(position: int) -> str:
    return f"kernel{position}"


def source_of(kernels: Mapping[int, Kernel]) -> str:
    """One file of all the kernels. Messages about each bear its name in place of the file's."""
    parts = [SUPPORT]
    for position, kernel in kernels.items():
        name = kernel_name(position)
        code = "\n".join(kernel.code.lines()).replace(NAME_MARK, name)
        parts.append(f'#line 1 "{name}"\nnamespace {name}_code {{\n{code}\n}}\n')
    return "\n".join(parts)
