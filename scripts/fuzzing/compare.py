"""Builds a batch of kernels both ways, runs them, and says which differ."""

import re
import tempfile
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from .kernel import Kernel, kernel_name, source_of
from .runner import Fault, Runner
from .targets import BuildError, Target

# A remark's pass, and the last kernel that it names: the function's, or else a variable's.
REMARK = re.compile(r"Pass: +reedcc-([\w-]+)(?:.*(kernel\d+))?", re.DOTALL)


class Kind(Enum):
    DIFFERENCE = "wrong result"
    FAULT = "fault at run time"
    BUILD = "failed build"
    REFERENCE = "illegal kernel or failed reference"


@dataclass(frozen=True)
class Failure:
    kind: Kind
    detail: str


@dataclass
class Outcome:
    failures: list[Failure | None]
    # For each pass, the kernels that it changed. All shared code counts as one more.
    fired: Counter[str] = field(default_factory=Counter)
    # Kernels that differ from the first reference, and agree with the careful one.
    overruled: int = 0


@dataclass(frozen=True)
class Comparer:
    target: Target
    runner: Runner

    def compare(
        self, kernels: Sequence[Kernel], flags: Sequence[str], careful: bool = False
    ) -> Outcome:
        with tempfile.TemporaryDirectory(dir=self.runner.folder) as folder:
            source, subject = Path(folder, "kernels.cu"), Path(folder, "subject")
            numbered = dict(enumerate(kernels))
            blamed = Kind.REFERENCE
            try:
                reference = self.build_reference(numbered, Path(folder, "first"), flags, careful)
                blamed = Kind.BUILD
                source.write_text(source_of(numbered))
                remarks = self.target.build_subject(source, subject, flags)
                failures = [self.run(*one, reference, subject) for one in numbered.items()]
                suspects = {at: kernel for at, kernel in numbered.items() if failures[at]}
                if suspects and not careful:
                    blamed = Kind.REFERENCE
                    judge = self.build_reference(suspects, Path(folder, "second"), flags, True)
                    for position, kernel in suspects.items():
                        failures[position] = self.run(position, kernel, judge, subject)
            except BuildError as error:
                failure = Failure(blamed, str(error))
                if len(kernels) == 1:
                    return Outcome([failure])
                return self.compare_halves(kernels, flags, careful, failure)
            finally:
                self.runner.unload()
        changes = {change for one in remarks.split("--- !") for change in REMARK.findall(one)}
        fired = Counter(name for name, _ in changes)
        return Outcome(failures, fired, sum(failures[at] is None for at in suspects))

    def build_reference(
        self, kernels: Mapping[int, Kernel], module: Path, flags: Sequence[str], careful: bool
    ) -> Path:
        source = module.with_suffix(".cu")
        source.write_text(source_of(kernels))
        self.target.build_reference(source, module, flags, careful)
        return module

    def compare_halves(
        self, kernels: Sequence[Kernel], flags: Sequence[str], careful: bool, whole: Failure
    ) -> Outcome:
        middle = len(kernels) // 2
        first = self.compare(kernels[:middle], flags, careful)
        second = self.compare(kernels[middle:], flags, careful)
        failures = first.failures + second.failures
        if not any(failures):
            failures[0] = Failure(whole.kind, f"only with the rest of its batch: {whole.detail}")
        return Outcome(failures, first.fired + second.fired, first.overruled + second.overruled)

    def run(self, position: int, kernel: Kernel, reference: Path, subject: Path) -> Failure | None:
        name = kernel_name(position)
        try:
            self.runner.record(reference, name, kernel.launches)
            if race := self.runner.compare(reference, name, kernel.launches, backwards=True):
                return Failure(Kind.REFERENCE, f"a second run differs: {race}")
        except Fault as fault:
            return Failure(Kind.REFERENCE, str(fault))
        try:
            for backwards in (False, True):
                if difference := self.runner.compare(subject, name, kernel.launches, backwards):
                    return Failure(Kind.DIFFERENCE, difference)
        except Fault as fault:
            return Failure(Kind.FAULT, str(fault))
        return None
