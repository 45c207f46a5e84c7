"""Compiles a source without the cache, on a miss and on a hit, and compares all that comes out."""

import difflib
import os
import random
import re
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cache.features import ERRORS, FEATURES
from cache.outputs import HostObject, ptx_parts

HERE = Path(__file__).resolve().parent
CASES = HERE.parent / "cases"
# The cache takes a header only if it is large.
BALLAST = "// " + "." * 50_000 + "\n"


def without_scratch_lines(messages: str) -> str:
    """Clang numbers the tokens that it has pasted, and starts anew after a precompiled header."""
    return re.sub(r"(<scratch space>):\d+(:\d+: note: .*\n) *\d+ ", r"\1\2", messages)


@dataclass
class Verdict:
    difference: str  # Empty if there is none.
    compiled: bool
    explanation: str  # Of the hit.

    @property
    def reused_headers(self) -> bool:
        return re.search("^  reused: .*the headers of", self.explanation, re.M) is not None

    @property
    def reused_instantiations(self) -> bool:
        return re.search("^  reused: .*instantiations", self.explanation, re.M) is not None


@dataclass
class Workshop:
    """A folder to compile in, with a cache."""

    reedcc: Path
    folder: Path
    cache: Path

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, errors="surrogateescape")

    def observe(self, source: str, flags: Sequence[str], cached: bool) -> dict[str, list[str]]:
        kept = self.folder / "kept"
        shutil.rmtree(kept, ignore_errors=True)
        kept.mkdir()
        command = [str(self.reedcc), "cache", "explain", *flags, "-c", source, "-o", "kept/out.o"]
        command += ["-MD", "-MF", "kept/out.d", "--keep", "--keep-dir", "kept", "--threads", "1"]
        command += ["-Xcompiler", "-ffunction-sections,-fdata-sections"]
        settings = {"REEDCC_CACHE_DIR": str(self.cache), "REEDCC_NO_CACHE": str(int(not cached))}
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=os.environ | settings,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=900,
        )
        seen = {
            "explanation": [done.stdout],
            "status": [str(done.returncode)],
            "messages": without_scratch_lines(done.stderr).splitlines(),
        }
        if done.returncode:
            return seen
        host = HostObject((next(kept.glob("*.host.o"), kept / "out.o")).read_bytes())
        return seen | {
            "PTX": [
                part for ptx in sorted(kept.glob("*.ptx")) for part in ptx_parts(ptx.read_text())
            ],
            "host code": host.code(),
            "initializers": host.initializers(),
            "symbols": host.symbol_table(),
            "dependencies": (kept / "out.d").read_text().splitlines(),
        }

    def compare(self, source: str, flags: Sequence[str]) -> Verdict:
        plain = self.observe(source, flags, cached=False)
        del plain["explanation"]
        if any(" crashed" in line for line in plain["messages"]):
            return Verdict("nothing, but the compiler crashes", compiled=False, explanation="")
        for run in ("miss", "hit"):
            cached = self.observe(source, flags, cached=True)
            verdict = Verdict("", plain["status"] == ["0"], cached.pop("explanation")[0])
            for what in ("messages", *plain):
                before, after = ("\n".join(seen.get(what, [])) for seen in (plain, cached))
                if before != after:
                    lines = difflib.unified_diff(
                        before.splitlines(), after.splitlines(), "no cache", run, lineterm=""
                    )
                    shown = "\n".join(line[:300] for line in list(lines)[:40])
                    verdict.difference = f"{what}, with {shlex.join(flags)}:\n{shown}"
                    return verdict
        return verdict

    def compare_case(self, case: Path, relocatable: bool) -> Verdict:
        """All that comes before the case's main moves into a header."""
        text = case.read_text(errors="surrogateescape")
        flags = shlex.split(" ".join(re.findall(r"^// flags:(.*)$", text, re.M)))
        if not any(re.match("-arch|-gencode|--gpu-arch|--generate-code", flag) for flag in flags):
            flags.append("-arch=sm_90")
        mains = list(re.finditer(r"^int main\(", text, re.M))
        cut = mains[0].start() if len(mains) == 1 else len(text)
        name = f"{case.parent.name}_{case.stem}"
        self.write(f"{name}.cuh", text[:cut] + BALLAST)
        self.write(f"{name}.cu", f'#include "{name}.cuh"\n{text[cut:]}')
        return self.compare(
            f"{name}.cu", [*flags, f"-I{case.parent}", *["-rdc=true"] * relocatable]
        )

    def compare_stack(self, stack: "Stack") -> Verdict:
        self.write("once.h", "#pragma once\nstruct Once {};\n")
        if not (link := self.folder / "once_link.h").is_symlink():
            link.symlink_to("once.h")
        includes = []
        for header in stack.headers:
            self.write(header.path, "".join(header.pieces) + BALLAST * header.is_large)
            folder, name = os.path.split(header.path)
            includes.append(f"#include <{name}>\n" if folder else f'#include "{name}"\n')
        self.write(f"{stack.name}.cu", "".join(includes + stack.body))
        flags = [*stack.flags, "-Iuser", "-isystem", "system", "-I.", "--extended-lambda"]
        if stack.small_prelude:
            flags.append(f"-I{HERE / 'small_prelude'}")
        if stack.primer:
            self.write("primer.cu", "".join(includes[: stack.primer.header_count]))
            self.observe("primer.cu", flags + stack.primer.macros, cached=True)
        return self.compare(f"{stack.name}.cu", flags + stack.macros)


@dataclass
class Header:
    path: str
    is_large: bool = True
    pieces: list[str] = field(default_factory=list)


@dataclass
class Primer:
    """Another source, compiled first, that starts with some of the same headers."""

    header_count: int
    macros: list[str]


@dataclass
class Stack:
    name: str
    headers: list[Header]
    flags: list[str] = field(default_factory=list)
    macros: list[str] = field(default_factory=list)
    small_prelude: bool = True
    primer: Primer | None = None
    body: list[str] = field(default_factory=list)

    def add(self, feature: str, number: int, places: Sequence[int]) -> None:
        """`places` has a header's index for each piece; one past the last is the source."""
        files = [header.pieces for header in self.headers] + [self.body]
        for index, (piece, place) in enumerate(zip(pieces_of(feature), places, strict=True)):
            shown = rf"__global__ void device{index}_@(int* p) {{ *p = \1; }}\n"
            shown += rf"int host{index}_@() {{ return \1; }}"
            text = re.sub(r"SHOW\((.*)\);", shown, piece).replace("HD", "__host__ __device__")
            files[place].append(text.replace("@", str(number)) + "\n")


def pieces_of(feature: str) -> list[str]:
    return (FEATURES | ERRORS)[feature]


def random_stack(seed: int) -> Stack:
    dice = random.Random(seed)

    def macros() -> list[str]:
        choices = (
            ["-DOPTION", "-DOPTION=2"],
            ["-DNAME=first", "-DNAME=second"],
            ["-DSIZE=3", "-DSIZE=40"],
            [f"-DUNREAD={dice.randrange(100)}"],
        )
        return [dice.choice(values) for values in choices if dice.random() < 0.4]

    headers = [
        Header(f"{dice.choice(['', 'user/', 'system/'])}s{seed}_{index}.h", dice.random() < 0.85)
        for index in range(dice.randint(1, 4))
    ]
    flags = ["-rdc=true"] * (seed % 2) + dice.choice([[], ["-O2"], ["-Xcompiler", "-Wall"]])
    stack = Stack(f"s{seed}", headers, flags, macros(), small_prelude=seed % 50 > 1)
    if dice.random() < 0.6:
        count = dice.randint(1, len(headers))
        stack.primer = Primer(count, macros() if dice.random() < 0.5 else stack.macros)
    features = dice.sample(sorted(FEATURES), dice.randint(1, 4))
    if dice.random() < 0.1:
        features.insert(dice.randint(0, len(features)), dice.choice(sorted(ERRORS)))
    for number, feature in enumerate(features, 1):
        places = [dice.randint(0, len(headers)) for _ in pieces_of(feature)]
        stack.add(feature, number, sorted(places))
    return stack


def all_cases() -> list[Path]:
    return [case for case in sorted(CASES.rglob("*.cu")) if case.parent.name != "parts"]
