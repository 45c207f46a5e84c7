"""Builds the benchmark's kernels into libraries, and the program that times them."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent.parent
SOURCES = ROOT / "kernels" / "benchmark"
BENCHMARK = sorted(SOURCES.glob("*.cu"))
HELD_OUT = re.findall(r"^\w+$", (SOURCES / "held-out.txt").read_text(), re.MULTILINE)
PROGRAM = Path(sys.argv[0]).name


def execute(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{PROGRAM}: this failed: {' '.join(map(str, command))}\n{done.stderr}")
    return done.stdout + done.stderr


def nvcc_flags(arch: str) -> list[str]:
    flags = [f"-arch={arch}", "-O3", "--extended-lambda", "-Xptxas=-v"]
    return [*flags, "-Xcompiler=-fPIC,-fvisibility=hidden"]


def toolkit_of(nvcc: str) -> Path:
    return Path(shutil.which(nvcc) or "").resolve().parent.parent


def benchmark_names(sources: list[Path]) -> list[str]:
    return [
        name
        for source in sources
        for name in re.findall(r"^BENCHMARK\((\w+)\)", source.read_text(), re.MULTILINE)
    ]


@dataclass
class Builder:
    work: Path
    toolkit: Path
    linker: str
    jobs: int

    def link(self, *arguments: str | Path) -> None:
        folders = (self.toolkit / name for name in ("lib64", "lib"))
        libraries = next((folder for folder in folders if folder.is_dir()), "")
        flags = ["-s", f"-L{libraries}", f"-Wl,-rpath,{libraries}"]
        execute(self.linker, *flags, *arguments, "-lcudart")

    def build_libraries(self, sources: list[Path], commands: dict[str, list[str]]) -> None:
        """Makes NAME.so with each command, and keeps its messages in NAME.log."""
        (self.work / "objects").mkdir(parents=True, exist_ok=True)
        objects = {
            name: [self.work / "objects" / f"{source.stem}.{name}.o" for source in sources]
            for name in commands
        }
        with ThreadPoolExecutor(self.jobs) as pool:
            logs = {
                name: [
                    pool.submit(execute, *command, "-c", source, "-o", target)
                    for source, target in zip(sources, objects[name], strict=True)
                ]
                for name, command in commands.items()
            }
            for name in commands:
                (self.work / f"{name}.log").write_text("".join(log.result() for log in logs[name]))
                library = self.work / f"{name}.so"
                self.link("-shared", "-Wl,-Bsymbolic", *objects[name], "-o", library)

    def build_runner(self, rounds: int, benchmarks: list[str], libraries: list[str]) -> None:
        """Also writes run.sh, which leaves results.jsonl. The first library is the reference."""
        (self.work / "results.jsonl").unlink(missing_ok=True)
        source = SOURCES / "runner.cpp"
        self.link("-O2", f"-I{self.toolkit}/include", source, "-o", self.work / "runner")
        loaded = " ".join(f"./{name}.so" for name in libraries)
        (self.work / "run.sh").write_text(
            'cd "$(dirname "$0")" || exit\n'
            f"./runner {rounds} {','.join(benchmarks)} {loaded} >results.part &&\n"
            "  mv results.part results.jsonl\n"
        )
