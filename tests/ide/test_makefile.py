"""The exported Makefile, under real make."""

import os
import random
import re
from pathlib import Path

import pytest
from harness import reedcc, run
from ide.support import make, write

# Host code alone does the work of the program, so that it runs without a GPU.
SOURCES = {
    "src/main.cpp": '#include <cstdio>\n#include "both.h"\nint scale();\n'
    'int main(int, char** words) { printf("%d %s %s\\n", scale() + BOTH, NAME, words[1]); }\n',
    "src/scale.cu": '#include "both.h"\n#include "own.h"\n__device__ int far();\n'
    "__global__ void kernel(int* out) { *out = far(); }\nint scale() { return OWN; }\n",
    "other/scale.cu": "__device__ int far() { return 1; }\n",
    "include/both.h": "#define BOTH 1\n",
    "include/own.h": "#define OWN 10\n",
}
BUILD = ["src/main.cpp", "src/scale.cu", "other/scale.cu", "-rdc=true", "-arch=sm_80"]


def compiled(done):
    return set(re.findall(r" -c .* (\S+) -o ", done.stdout))


def edit(folder, name, text):
    """Ages everything else, so that make sees the edit however coarse the clock is."""
    for path in folder.rglob("*"):
        os.utime(path, ns=(0, path.stat().st_mtime_ns - 10**10))
    (folder / name).write_text(text)


def test_life_of_a_project(tmp_path):
    first = write(tmp_path / "first", SOURCES)
    flags = [f"-I{first}/include", '-DNAME="a b"', "-o", "bin/app", "--run-args", "word"]
    reedcc("export", "make", *BUILD, *flags, cwd=first)
    folder = first.rename(tmp_path / "moved here")
    before = set(folder.rglob("*"))

    assert make(folder, "-j8", "run").stdout.endswith("11 a b word\n")
    assert "Nothing to be done" in make(folder).stdout

    edit(folder, "include/own.h", "#define OWN 20\n")
    done = make(folder, "run", "ARGS=other")
    assert compiled(done) == {"src/scale.cu"} and done.stdout.endswith("21 a b other\n")
    edit(folder, "include/both.h", "#define BOTH 2\n")
    assert compiled(make(folder, "--dry-run")) == {"src/scale.cu", "src/main.cpp"}
    (folder / "include/own.h").unlink()
    assert "src/scale.cu" in compiled(make(folder, "--dry-run"))

    make(folder, "clean")
    assert {path for path in folder.rglob("*") if path.is_file()} < before


def passes(text):
    """The commands of a dry run that compile, without the names of one run's files."""
    lines = [line for line in text.splitlines() if re.search(r" -x (cuda|c\+\+) |/ptxas ", line)]
    own = r"-cuid=\w+|-MMD|-MF \S+|-MT pass|\S*reedcc-\w{12}/\S*"
    return sorted(" ".join(re.sub(own, "", line).split()) for line in lines)


@pytest.mark.parametrize(
    "flags",
    [
        "-O2 -g -lineinfo --use_fast_math -ftz=false -std=c++20 -maxrregcount 40 -w",
        "-gencode arch=compute_80,code=sm_80 -gencode=arch=compute_90,code=[sm_90,compute_90]",
        "-x cu -D A=1,B -UC -I include -isystem other -include include/own.h -Xptxas -O1,-v",
        "-forward-unknown-to-host-compiler -march=x86-64-v3 -Wall -Xcompiler -fPIC,-Wextra -shared",
        "-dc",
        "-lib -G --default-stream per-thread",
    ],
)
def test_makefile_plans_what_the_command_plans(tmp_path, flags):
    command = ["src/main.cpp", "src/scale.cu", *flags.split()]
    reedcc("export", "make", *command, cwd=write(tmp_path, SOURCES))
    expected = passes(reedcc("--dryrun", *command, cwd=tmp_path).stderr)
    assert expected and passes(make(tmp_path, "CUDAFLAGS=--dryrun").stderr) == expected


def test_awkward_names_build(tmp_path):
    names = ["a b.cpp", "$HOME$(x).cpp", "#1.cpp", "100%.cpp", "it's.cpp", "é&(ü,).cpp"]
    header = "my #$% é/it's;a=b.h"
    files = {name: f'#include "{header}"\nint f{at};\n' for at, name in enumerate(names)}
    write(tmp_path, {**files, header: "", "main.cpp": "int main() {}\n"})
    reedcc("export", "make", "main.cpp", *names, "-o", "my bin/it's #1, é", cwd=tmp_path)
    make(tmp_path, "-j4", "run")
    assert "Nothing to be done" in make(tmp_path).stdout
    edit(tmp_path, header, "\n")
    assert make(tmp_path, "--dry-run").stdout.count(" -c ") == len(names)
    make(tmp_path, "clean")
    assert not list((tmp_path / "my bin").iterdir())


@pytest.fixture(scope="module")
def recorder(tmp_path_factory):
    program = tmp_path_factory.mktemp("recorder") / "recorder"
    run("cc", Path(__file__).with_name("recorder.c"), "-o", program)
    return program


PIECES = [*"ab é$#%'\"`\\()[]{};:=&|<>*?~!^@,-", "$(shell touch x)", "$$", "\\\\"]


@pytest.mark.parametrize("seed", range(60))
def test_any_name_arrives_or_is_refused_by_name(tmp_path, recorder, seed):
    chance = random.Random(seed)
    name, output = ("".join(["n", *chance.choices(PIECES, k=2)]) + end for end in (".cu", "o"))
    if seed % 2:
        name = "plain.cu"
    else:
        output = "app"
    macro = "-DX=" + "".join(chance.choices(PIECES, k=8))
    done = reedcc(
        "export", "make", name, macro, "-o", output, cwd=write(tmp_path, {name: ""}), check=False
    )
    if done.returncode:
        assert re.search(r"in the file name (.*) as syntax", done.stderr)[1] in (name, output)
        assert [path.name for path in tmp_path.iterdir()] == [name]
        return
    make(tmp_path, f"REEDCC={recorder}")
    (compilation,) = (tmp_path / "out/native").glob("*.o")
    assert {name, macro} <= set(compilation.read_text().splitlines())
    make(tmp_path, "--question", f"REEDCC={recorder}", "all")
    made = {name, output, "out", "Makefile", ".reedcc-exports.json"}
    assert {path.name for path in tmp_path.iterdir()} == made
    make(tmp_path, "clean")
    assert not (tmp_path / output).exists()


def test_variants_do_not_share_files(tmp_path, recorder):
    reedcc("export", "make", "a.cu", "-o", "app", cwd=write(tmp_path, {"a.cu": ""}))
    for variables in ([], ["DEBUG=1"], ["TARGET=x86_64-w64-mingw32"], ["-j4", "clean", "all"]):
        assert " -c " in make(tmp_path, f"REEDCC={recorder}", *variables).stdout
    assert "-G\n" in (tmp_path / "app-debug").read_text()
    assert "-G\n" not in (tmp_path / "app").read_text()
    assert "--target=x86_64-w64-mingw32\n" in (tmp_path / "app.exe").read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no build to export"),
        (["missing.cu"], "no such file: missing.cu"),
        (["a.cu", "-arch=sm_1"], "sm_1 is unknown"),
        (["a.cu", "--lineinfo"], "the nearest option is -lineinfo"),
        (["a.cu", "-E"], "cannot be exported"),
        (["a.cu", "-o", "b.cu"], "name of a source file"),
        (["a.cu", "-o", "clean"], "the Makefile needs"),
        (["a.cu", "-o", "Makefile"], "the Makefile needs"),
        (["a.cu", "-DX=1\n\ttouch x"], "line break"),
        (["a.cu", "--from", "."], "either --from or"),
        (["--from", "."], "no CMakeCache.txt"),
    ],
)
def test_refusals(tmp_path, arguments, message):
    done = reedcc("export", "make", *arguments, cwd=write(tmp_path, {"a.cu": ""}), check=False)
    assert done.returncode != 0 and message in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["a.cu"]


def test_other_settings_on_the_command_line_build_again(tmp_path, recorder):
    reedcc("export", "make", "a.cu", "-DA", "-o", "app", cwd=write(tmp_path, {"a.cu": ""}))

    def steps(*settings):
        lines = make(tmp_path, f"REEDCC={recorder}", *settings).stdout.splitlines()
        return ["compile" if " -c " in line else "link" for line in lines if " -o " in line]

    assert steps() == ["compile", "link"]
    for setting in ("ARCH=-arch=sm_90", "CUDAFLAGS=-DB='#, (x'", "app_FLAGS=-DC"):
        assert steps(setting) == ["compile", "link"]
        assert steps(setting) == []
        assert steps() == ["compile", "link"]
    assert steps("--dry-run", "ARCH=-arch=sm_90") == ["compile", "link"]
    assert steps() == []
    assert steps("LDLIBS=-lm") == ["link"]
    # The objects are still good, but the program was last linked from others.
    assert steps("BUILD=other", "ARCH=-arch=sm_90") == ["compile", "link"]
    assert steps() == ["link"]


@pytest.mark.parametrize("setting", ["BUILD=my build", "BUILD=my ", "BUILD=", "TARGET=a my b"])
def test_clean_refuses_a_folder_that_make_would_split(tmp_path, setting):
    reedcc("export", "make", "a.cu", cwd=write(tmp_path, {"a.cu": "", "my": "mine"}))
    done = make(tmp_path, "clean", setting, check=False)
    assert done.returncode != 0 and "BUILD must name one folder" in done.stderr
    assert (tmp_path / "my").exists()


def test_a_header_is_no_output(tmp_path):
    write(tmp_path, {"a.cu": '#include "a.h"\n', "a.h": ""})
    done = reedcc("export", "make", "a.cu", "-o", "a.h", cwd=tmp_path, check=False)
    assert "would overwrite a header" in done.stderr
