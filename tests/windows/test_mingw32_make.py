"""An exported Makefile under GNU make for Windows and Wine's cmd.exe, with no sh and no rm."""

import shutil

import pytest
from harness import ROOT, full_only, reedcc, run
from ide.support import WINDOWS, write

pytestmark = full_only

CC = ["clang-22", f"--target={WINDOWS}", "-fuse-ld=lld"]


def download_make_source(folder):
    """Debian's source package, from the machine's own mirrors, with package lists of its own."""
    targets = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(RELEASE)", "Origin: Debian")
    write(folder, {"sources.list": f"deb-src {targets.stdout.splitlines()[0]} main\n"})
    (folder / "lists/partial").mkdir(parents=True)
    apt = [
        "apt-get",
        f"-oDir::Etc::sourcelist={folder}/sources.list",
        "-oDir::Etc::sourceparts=-",
        f"-oDir::State::lists={folder}/lists",
        f"-oDir::Cache={folder}",
    ]
    run(*apt, "update")
    run(*apt, "source", "--download-only", "make-dfsg", cwd=folder)
    run("tar", "xf", *folder.glob("*.orig.tar.?z"), "--strip-components=1", cwd=folder)


@pytest.fixture(scope="module")
def windows_make(tmp_path_factory):
    program = ROOT / ".deps/mingw32-make.exe"
    if not program.exists():
        folder = tmp_path_factory.mktemp("make")
        download_make_source(folder)
        headers = {"config": "src/config.h.W32", "glob": "lib/glob.in.h"}
        for name, path in {**headers, "fnmatch": "lib/fnmatch.in.h"}.items():
            shutil.copy(folder / path, folder / f"src/{name}.h")
        foreign = ("amiga", "vms", "posixos", "remote-cstms", "dirent")
        sources = [path for path in folder.glob("src/**/*.c") if not path.name.startswith(foreign)]
        sources += [f"lib/{name}.c" for name in ("fnmatch", "glob", "getloadavg")]
        flags = ["-w", "-DWINDOWS32", "-DHAVE_CONFIG_H", "-Isrc", "-Isrc/w32/include"]
        program.parent.mkdir(exist_ok=True)
        run(f"{WINDOWS}-gcc", *flags, *sources, "-o", program, cwd=folder)
    return program


@pytest.fixture(scope="module")
def recorder(tmp_path_factory):
    """There is no clang for Windows here, so the commands are recorded and not carried out."""
    program = tmp_path_factory.mktemp("recorder") / "recorder.exe"
    run(*CC, ROOT / "tests/ide/recorder.c", "-o", program)
    return program


def test_build_run_and_clean(tmp_path, wine, windows_make, recorder):
    names = ["src/a b.cu", "$x#1.cu", "it's (a&b).cpp"]
    macros = ['-DA="a b"', "-DB=x<<1|y", '-DC="a\\n"', "-DD=$(x)#'"]
    folder = write(tmp_path / "my project", dict.fromkeys(names, ""))
    reedcc("export", "devcpp", *names, *macros, "-o", "my bin/app", cwd=folder)

    def make(*arguments):
        done = wine(windows_make, f"REEDCC=Z:{recorder}", *arguments, cwd=folder)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "if not exist" in make("--dry-run")
    make("-j4", "-f", "Makefile", "all")
    commands = [set(path.read_text().splitlines()) for path in folder.glob("out/native/*.o")]
    assert all(any({name, *macros} <= command for command in commands) for name in names)
    assert "Nothing to be done" in make()

    shutil.copy(recorder, folder / "my bin/app.exe")
    make("run", "ARGS=ran -o ran.txt")
    assert (folder / "ran.txt").read_text().startswith("ran\n")
    assert make("-f", "Makefile", "clean", "all").count(" -c ") == len(names)
    for _ in range(2):
        make("clean", "-f", "Makefile")
    assert not [*folder.glob("out/native/*"), *folder.glob("my bin/*")]


@pytest.mark.parametrize("name", ["100%.cu", "é.cu"])
def test_name_that_windows_would_change_is_refused(tmp_path, wine, windows_make, name):
    reedcc("export", "make", name, cwd=write(tmp_path, {name: ""}))
    done = wine(windows_make, cwd=tmp_path)
    assert done.returncode == 2 and "make on Windows cannot pass" in done.stderr
    assert ".cu'" in done.stderr
