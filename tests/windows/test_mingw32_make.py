"""An exported Makefile under GNU make for Windows and Wine's cmd.exe, with no sh and no rm."""

import shutil

import pytest
from harness import ROOT, full_only, reedcc, run
from ide.support import WINDOWS, write

pytestmark = full_only

CC = ["clang-22", f"--target={WINDOWS}", "-fuse-ld=lld"]


@pytest.fixture(scope="module")
def windows_make():
    run(ROOT / "scripts/build-windows-make", ROOT / ".deps/windows-make")
    return ROOT / ".deps/windows-make/mingw32-make.exe"


@pytest.fixture(scope="module")
def recorder(tmp_path_factory):
    """Records each command, so that the test sees the words that make has passed."""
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

    assert "recipe mkdir" in make("--dry-run")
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
