"""What is done with a failure: a second opinion, reduction, the search for its pass, a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .compare import Comparer, Failure, Kind
from .kernel import Kernel, source_of
from .reduce import reduce


@dataclass(frozen=True)
class Finding:
    seed: int
    grammar: str
    flags: tuple[str, ...]
    kernel: Kernel
    failure: Failure
    notes: tuple[str, ...] = ()

    def headline(self) -> str:
        where = " ".join([self.grammar, *self.flags])
        detail = " ".join(self.failure.detail.splitlines()[:2])
        return f"seed {self.seed} ({where}): {self.failure.kind.value}: {detail}"

    def as_source(self) -> str:
        launches = [f"launch {at}: {one}" for at, one in enumerate(self.kernel.launches)]
        lines = [self.headline(), *self.failure.detail.splitlines()[2:], *self.notes, *launches]
        return "".join(f"// {line}\n" for line in lines) + source_of({0: self.kernel})


def with_note(finding: Finding, note: str) -> Finding:
    return replace(finding, notes=(*finding.notes, note))


def explain(finding: Finding, comparer: Comparer, switches: Sequence[str]) -> Finding:
    """Reduces the kernel, and names those of `switches` with which it passes."""

    def failures(kernels: Sequence[Kernel], *more_flags: str) -> list[Failure | None]:
        return comparer.compare(kernels, (*finding.flags, *more_flags), careful=True).failures

    [alone] = failures([finding.kernel])
    if alone is None:
        return with_note(finding, "It passes without the rest of its batch.")

    def which_fail(kernels: Sequence[Kernel]) -> list[bool]:
        return [one is not None and one.kind == alone.kind for one in failures(kernels)]

    kernel = reduce(finding.kernel, which_fail)
    reduced = replace(finding, kernel=kernel, failure=failures([kernel])[0] or alone)
    if alone.kind == Kind.REFERENCE:
        return reduced
    cures = [switch for switch in switches if failures([kernel], switch) == [None]]
    return with_note(reduced, f"It passes with: {', '.join(cures) or 'no switch'}.")
