"""The process that runs kernels (runtime/Runner.cpp). It is started again after each fault."""

import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .kernel import Launch


class Fault(Exception):
    """A kernel crashed, hung or could not be launched."""


class Runner:
    def __init__(self, command: Sequence[str | Path], folder: Path) -> None:
        self.command = command
        self.folder = folder
        self.process = self.start()

    def start(self) -> subprocess.Popen[str]:
        return subprocess.Popen(
            self.command,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def close(self) -> None:
        self.process.communicate()

    def record(self, module: Path, kernel: str, launches: Sequence[Launch]) -> None:
        self.run("record", module, kernel, launches, backwards=False)

    def compare(
        self, module: Path, kernel: str, launches: Sequence[Launch], backwards: bool = False
    ) -> str | None:
        """The first difference from what was recorded."""
        answer = self.run("compare", module, kernel, launches, backwards)
        return None if answer == "same" else answer

    def unload(self) -> None:
        self.ask("unload")

    def run(
        self, verb: str, module: Path, kernel: str, launches: Sequence[Launch], backwards: bool
    ) -> str:
        numbers = " ".join(str(number) for launch in launches for number in launch)
        path = module.relative_to(self.folder)
        return self.ask(f"{verb} ./{path} {kernel} {backwards:d} {len(launches)} {numbers}")

    def ask(self, request: str) -> str:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):  # Its last words say why.
            print(request, file=self.process.stdin, flush=True)
        answer: str = self.process.stdout.readline().strip()
        if answer in ("done", "same") or answer.startswith("launch "):
            return answer
        self.process.communicate()
        status = self.process.returncode
        self.process = self.start()
        if status == -signal.SIGPROF:
            raise Fault("it hangs")
        raise Fault(answer or (signal.strsignal(-status) if status < 0 else f"status {status}"))
