"""Runs the RUN lines of tests/passes/*.ll, as LLVM's lit would.

In a RUN line, %s is the file and %t a scratch file. %opt and %clang have the pass library loaded.
"""

import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests" / "passes"


@dataclass(frozen=True)
class Failure:
    command: str
    statuses: list[int]
    messages: str

    @property
    def is_mismatch(self) -> bool:
        """Whether every tool did its work, and FileCheck then rejected the output."""
        last = self.command.rpartition("|")[2].split()[0]
        return last == "FileCheck" and self.statuses[-1] == 1 and not any(self.statuses[:-1])


class Tools:
    """A build's driver and pass library, and the LLVM that it uses."""

    def __init__(self, build: Path) -> None:
        self.reedcc = build / "bin" / "reedcc"
        self.library = build / "lib" / "reedcc" / "reedcc-passes.so"
        plan = self._ask("--dryrun", "-ptx", "-x", "cu", os.devnull)
        job = next(line for line in plan.splitlines() if "--cuda-device-only" in line)
        self.programs = Path(shlex.split(job)[1]).parent

    def _ask(self, *arguments: str) -> str:
        return subprocess.check_output(
            [self.reedcc, *arguments], stderr=subprocess.STDOUT, text=True
        )

    def passes(self) -> list[str]:
        return [line.split()[0] for line in self._ask("--list-passes").splitlines()]

    def opt(self) -> list[str]:
        return [str(self.programs / "opt"), f"-load-pass-plugin={self.library}"]

    def first_failure(self, test: Path, without: str | None = None) -> Failure | None:
        """Runs the test, with the pass `without` taken out of the library."""
        commands = re.findall(r"^; RUN: (.*)", test.read_text(encoding="utf-8"), re.MULTILINE)
        if not commands:
            raise ValueError(f"{test} has no RUN line")
        opt = self.opt()
        clang = [str(self.programs / "clang"), f"-fpass-plugin={self.library}"]
        if without:
            opt += [f"-reedcc-disable={without}"]
            clang += ["-mllvm", f"-reedcc-disable={without}"]
        with tempfile.TemporaryDirectory() as scratch:
            words = {"%opt": opt, "%clang": clang, "%s": [str(test)], "%t": [f"{scratch}/t"]}
            for command in commands:
                expanded = re.sub(r"%(opt|clang|s|t)\b", lambda m: shlex.join(words[m[0]]), command)
                statuses, messages = self._run_pipeline(expanded)
                if any(statuses):
                    return Failure(command, statuses, messages)
        return None

    def _run_pipeline(self, command: str) -> tuple[list[int], str]:
        # conda keeps FileCheck apart from the other programs.
        folders = [self.programs, self.programs.parent / "libexec" / "llvm", os.environ["PATH"]]
        done = subprocess.run(
            ["bash", "-c", command + '\nprintf "\\n%s" "${PIPESTATUS[*]}"'],
            env={**os.environ, "PATH": os.pathsep.join(map(str, folders))},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
        )
        statuses = done.stdout.splitlines()[-1].split() if done.returncode == 0 else ["2"]
        return [int(status) for status in statuses], done.stderr
