"""Shrinks a failing kernel by taking out optional statements and launches."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from .kernel import Kernel, Statement


def smaller_statements(statement: Statement) -> Iterator[Statement]:
    for position, child in enumerate(statement.children):
        before, after = statement.children[:position], statement.children[position + 1 :]
        if child.optional:
            yield replace(statement, children=before + after)
        for smaller in smaller_statements(child):
            yield replace(statement, children=(*before, smaller, *after))


def smaller_kernels(kernel: Kernel) -> list[Kernel]:
    candidates = [replace(kernel, code=code) for code in smaller_statements(kernel.code)]
    return sorted(candidates, key=Kernel.size)


def reduce(kernel: Kernel, which_fail: Callable[[Sequence[Kernel]], Sequence[bool]]) -> Kernel:
    """All the candidates of one step are tried together, since each build has a fixed cost."""

    def first_failing(candidates: Sequence[Kernel]) -> Kernel | None:
        verdicts = which_fail(candidates) if candidates else []
        return next((one for one, fails in zip(candidates, verdicts, strict=True) if fails), None)

    while smaller := first_failing(smaller_kernels(kernel)):
        kernel = smaller
    launches = sorted(kernel.launches, key=lambda launch: launch.n)
    return first_failing([replace(kernel, launches=(one,)) for one in launches]) or kernel
