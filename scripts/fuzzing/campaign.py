"""Runs a range of seeds in batches, on several threads."""

import queue
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import groupby
from typing import TypeVar

from .compare import Comparer
from .findings import Finding
from .grammars import generate

BATCH_SIZE = 100
# Batches take these in turn, so that a seed alone settles its flags.
RDC, DEBUG = "-rdc=true", "-G"
FLAG_CYCLE = [(), (RDC,), (), (DEBUG,), *[()] * 6, (RDC,), (DEBUG, RDC), *[()] * 4]

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Tally:
    kernels: Counter[str] = field(default_factory=Counter)
    fired: Counter[str] = field(default_factory=Counter)
    findings: list[Finding] = field(default_factory=list)
    overruled: int = 0

    def add(self, other: "Tally") -> None:
        self.kernels += other.kernels
        self.fired += other.fired
        self.findings += other.findings
        self.overruled += other.overruled


def in_parallel(
    work: Callable[[Item, Comparer], Result], items: Sequence[Item], comparers: Sequence[Comparer]
) -> Iterator[Result]:
    idle: queue.SimpleQueue[Comparer] = queue.SimpleQueue()
    for comparer in comparers:
        idle.put(comparer)

    def with_comparer(item: Item) -> Result:
        comparer = idle.get()
        try:
            return work(item, comparer)
        finally:
            idle.put(comparer)

    with ThreadPoolExecutor(len(comparers)) as pool:
        yield from pool.map(with_comparer, items)


def batches_of(seeds: range) -> list[list[int]]:
    return [list(batch) for _, batch in groupby(seeds, lambda seed: seed // BATCH_SIZE)]


@dataclass(frozen=True)
class Campaign:
    grammars: Sequence[str]
    flags: Sequence[str]
    careful: bool

    def run_batch(self, seeds: Sequence[int], comparer: Comparer) -> Tally:
        flags = (*FLAG_CYCLE[seeds[0] // BATCH_SIZE % len(FLAG_CYCLE)], *self.flags)
        grammars = [self.grammars[seed % len(self.grammars)] for seed in seeds]
        kernels = list(map(generate, grammars, seeds))
        outcome = comparer.compare(kernels, flags, self.careful)
        results = zip(seeds, grammars, kernels, outcome.failures, strict=True)
        findings = [
            Finding(seed, grammar, flags, kernel, failure)
            for seed, grammar, kernel, failure in results
            if failure
        ]
        return Tally(Counter(grammars), outcome.fired, findings, outcome.overruled)
