"""How many jobs run at once, and what a build leaves behind when it ends early."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import REEDCC, reedcc, run


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    (tmp_path / "tmp").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))


def host_compiler(folder, on_compile):
    """A compiler for -ccbin that runs shell code before each real compile."""
    clang = json.loads(reedcc("toolkit", "show").stdout)["clang"]
    script = folder / "wrapped-compiler"
    script.write_text(f'#!/bin/sh\ncase "$*" in *.c) {on_compile};; esac\nexec "{clang}" "$@"\n')
    script.chmod(0o755)
    return script


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_alive(process):
    try:
        return " Z " not in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return False


def test_a_failed_build_keeps_the_old_output(tmp_path):
    Path("a.cu").write_text("void missing();\nint main() { missing(); }\n")
    Path("app").write_text("old")
    assert reedcc("a.cu", "-MD", "-o", "app", check=False).returncode == 1
    assert sorted(os.listdir()) == ["a.cu", "app"] and Path("app").read_text() == "old"
    assert not os.listdir(tmp_path / "tmp")


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_nothing(ending, tmp_path):
    record = tmp_path / "grandchild"
    compiler = host_compiler(tmp_path, f"sleep 600 & echo $! >{record}; wait")
    Path("a.c").touch()
    build = subprocess.Popen(
        [REEDCC, "-ccbin", compiler, "-c", "a.c"],
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),
    )
    wait_for(lambda: record.exists() and record.read_text())
    build.send_signal(ending)
    assert build.wait(60) == -ending
    wait_for(lambda: not is_alive(int(record.read_text())))
    assert os.listdir() == ["a.c"] and not os.listdir(tmp_path / "tmp")


def test_a_crash_is_reported_as_one(tmp_path):
    Path("a.c").touch()
    done = reedcc("-ccbin", host_compiler(tmp_path, "kill -SEGV $$"), "-c", "a.c", check=False)
    assert "crashed on a.c" in done.stderr and "wrapped-compiler" in done.stderr


@pytest.mark.parametrize(
    ("recipe", "most"), [("{} --threads 3", 3), ("{} --threads 1", 1), ("+{} --threads 8", 2)]
)
def test_jobs_stay_within_threads_and_the_jobserver(recipe, most, tmp_path):
    log = tmp_path / "log"
    # Each job stays until as many as are allowed have started.
    compiler = host_compiler(
        tmp_path,
        f"echo 1 >>{log}; until [ $(grep -c ^1 {log}) -ge {most} ]; do sleep 0.05; done;"
        f"sleep 0.2; echo -1 >>{log}",
    )
    sources = [f"{name}.c" for name in "abcd"]
    for source in sources:
        Path(source).touch()
    command = recipe.format(f'"{REEDCC}" -ccbin {compiler} -c {" ".join(sources)}')
    Path("Makefile").write_text(f"all:\n\t{command}\n")
    run("make", "-j2" if recipe.startswith("+") else "-j1", env={"MAKEFLAGS": None}, timeout=120)
    changes = [int(line) for line in log.read_text().split()]
    assert max(sum(changes[:end]) for end in range(len(changes))) == most


def test_the_next_build_sweeps_only_dead_scratch_folders(tmp_path):
    temporary = tmp_path / "tmp"
    Path("a.c").touch()
    compiler = host_compiler(tmp_path, f"touch {tmp_path}/started.$PPID; exec sleep 600")

    def start_and_stall():
        before = set(temporary.iterdir())
        build = subprocess.Popen([REEDCC, "-ccbin", compiler, "-c", "a.c"])
        wait_for((tmp_path / f"started.{build.pid}").exists)
        return build, (set(temporary.iterdir()) - before).pop()

    (killed, _), (slow, slow_folder) = start_and_stall(), start_and_stall()
    try:
        killed.kill()
        killed.wait()
        users_own = temporary / "reedcc-installation"
        (users_own / "bin").mkdir(parents=True)
        for folder in temporary.iterdir():
            os.utime(folder, (0, 0))
        reedcc("-c", "a.c")
        assert set(temporary.iterdir()) == {slow_folder, users_own}
    finally:
        slow.terminate()
        slow.wait()


@pytest.mark.parametrize("own", [None, "", "glibc.malloc.check=0"])
def test_allocator_settings_reach_the_tools_and_not_the_program(own, tmp_path):
    compiler = host_compiler(tmp_path, f'echo "$GLIBC_TUNABLES" >{tmp_path}/seen')
    Path("a.c").write_text(
        "#include <stdio.h>\n#include <stdlib.h>\n"
        'int main(void) { printf("%s", getenv("GLIBC_TUNABLES") ?: ""); }\n'
    )
    done = reedcc("-ccbin", compiler, "a.c", "--run", env={"GLIBC_TUNABLES": own})
    settings = (tmp_path / "seen").read_text().strip().split(":")
    assert all(settings) and "glibc.malloc.hugetlb=1" in settings
    assert done.stdout == (own or "") and (not own or settings[-1] == own)
