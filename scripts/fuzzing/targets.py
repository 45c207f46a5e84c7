"""How the reference and reedcc's code are built, for a CPU and for a GPU."""

import shlex
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .kernel import RUNTIME
from .retarget import ir_in, retarget

LONGEST_BUILD_SECONDS = 600
# Unlike -Rpass, an optimisation record names the function that a header's code was inlined into.
REMARKS = ("-Xdevice=-Xclang,-opt-record-file,-Xclang,-,-Xclang,-opt-record-passes,-Xclang,reedcc",)


class BuildError(Exception):
    pass


def execute(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=LONGEST_BUILD_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise BuildError(str(error)) from error
    if done.returncode:
        reasons = (done.stderr or done.stdout).splitlines()
        raise BuildError("\n".join([f"{Path(command[0]).name} failed:", *reasons[:30]]))
    return done.stdout + done.stderr


def clang_of(reedcc: Path) -> Path:
    plan = execute(reedcc, "--dryrun", "-ptx", "-x", "cu", RUNTIME / "support.h")
    job = next(line for line in plan.splitlines() if "--cuda-device-only" in line)
    return Path(shlex.split(job)[1])


@dataclass(frozen=True)
class Target(ABC):
    reedcc: Path
    architecture: str

    @abstractmethod
    def build_runner(self, program: Path) -> list[str | Path]:
        """Returns the command that starts it."""

    @abstractmethod
    def build_reference(
        self, source: Path, module: Path, flags: Sequence[str], careful: bool
    ) -> None:
        """A `careful` reference is slower to build, and more to be trusted."""

    @abstractmethod
    def build_subject(self, source: Path, module: Path, flags: Sequence[str]) -> str:
        """Builds with reedcc, and returns its remarks."""

    def device_flags(self, flags: Sequence[str]) -> list[str]:
        return [f"-arch={self.architecture}", "-fmad=false", "-w", *flags]


@dataclass(frozen=True)
class Cpu(Target):
    """Runs reedcc's IR as instruction selection would get it, against the source as plain C++."""

    clang: Path

    def build_runner(self, program: Path) -> list[str | Path]:
        names = ("Runner.cpp", "CpuDevice.cpp", "Threads.cpp", "Models.cpp")
        # Fortified code may not jump between stacks.
        options = ("-O1", "-std=c++20", "-U_FORTIFY_SOURCE", "-rdynamic", "-ldl")
        execute(self.clang, *(RUNTIME / name for name in names), *options, "-o", program)
        return [program, "2"]

    def build_library(self, module: Path, *arguments: str | Path) -> None:
        linking = ("-shared", "-fuse-ld=lld", "-nostdlib++", "-Wl,-z,lazy")
        execute(self.clang, "-O0", "-w", "-fPIC", *linking, *arguments, "-o", module)

    def build_reference(
        self, source: Path, module: Path, flags: Sequence[str], careful: bool
    ) -> None:
        checks = ("-fsanitize=undefined", "-fsanitize-trap=all") if careful else ()
        dialect = ("-std=c++17", "-ffp-contract=off", "-include", RUNTIME / "HostCuda.h")
        self.build_library(module, *checks, *dialect, "-x", "c++", source)

    def build_subject(self, source: Path, module: Path, flags: Sequence[str]) -> str:
        machine_ir, ir = module.with_suffix(".mir"), module.with_suffix(".ll")
        stop = ("-Xdevice", "-mllvm", "-Xdevice", "-stop-before=nvptx-isel")
        options = (*self.device_flags(flags), *REMARKS, *stop)
        remarks = execute(self.reedcc, "-ptx", *options, source, "-o", machine_ir)
        ir.write_text(retarget(ir_in(machine_ir.read_text())))
        self.build_library(module, "-Xclang", "-disable-llvm-passes", ir)
        return remarks


@dataclass(frozen=True)
class Gpu(Target):
    """Runs reedcc's machine code against nvcc's."""

    nvcc: Path

    def build_runner(self, program: Path) -> list[str | Path]:
        sources = (RUNTIME / "Runner.cpp", RUNTIME / "GpuDevice.cpp")
        execute(self.nvcc, "-O2", "-std=c++20", "-cudart=none", *sources, "-lcuda", "-o", program)
        return [program, "10"]

    def build_cubin(self, compiler: Path, source: Path, module: Path, flags: Sequence[str]) -> str:
        command: list[str | Path] = [compiler, "-cubin", *self.device_flags(flags)]
        if "-rdc=true" not in flags:
            return execute(*command, source, "-o", module)
        kernels, elsewhere = (module.with_suffix(f".{part}.cubin") for part in ("0", "1"))
        messages = execute(*command, source, "-o", kernels)
        execute(*command, "-DELSEWHERE", "-x", "cu", RUNTIME / "support.h", "-o", elsewhere)
        nvlink = self.nvcc.with_name("nvlink")
        execute(nvlink, f"-arch={self.architecture}", kernels, elsewhere, "-o", module)
        return messages

    def build_reference(
        self, source: Path, module: Path, flags: Sequence[str], careful: bool
    ) -> None:
        shared = {"-G", "-rdc=true"}.intersection(flags) | ({"-G"} if careful else set())
        self.build_cubin(self.nvcc, source, module, sorted(shared))

    def build_subject(self, source: Path, module: Path, flags: Sequence[str]) -> str:
        return self.build_cubin(self.reedcc, source, module, [*flags, *REMARKS])
