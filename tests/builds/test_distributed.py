"""Builds through real distccd workers on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from benchmarking.project import write_project
from harness import FULL, REEDCC, reedcc, run

# distccd will not stay root, and its user may not reach the checkout. In a user namespace it
# is not root, and keeps this user's files.
AS_PLAIN_USER = ["unshare", "--map-user=1000", "--map-group=1000"] if os.geteuid() == 0 else []
KERNEL = "__global__ void kernel(float* out) { *out = sinf(*out) * VALUE; }\n"

pytestmark = pytest.mark.skipif(
    not shutil.which("distccd") or run(*AS_PLAIN_USER, "true", check=False).returncode != 0,
    reason="no distcc, or root without user namespaces",
)


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Worker:
    def __init__(self, folder, **settings):
        folder.mkdir()
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.log = folder / "log"
        self.log.touch()
        (folder / "commands").write_text(f"{REEDCC}\n")
        self.process = subprocess.Popen(
            [*AS_PLAIN_USER, "distccd", "--daemon", "--no-detach", "--jobs=2", "--log-level=info"]
            + ["--listen=127.0.0.1", "--allow=127.0.0.1", f"--port={self.port}"]
            + [f"--log-file={self.log}"],
            env={**os.environ, "DISTCC_CMDLIST": str(folder / "commands"), **settings},
            start_new_session=True,
        )
        wait_until(lambda: "listening on" in self.log.read_text() or self.process.poll())
        assert self.process.poll() is None, self.log.read_text()

    def jobs_done(self):
        return self.log.read_text().count("COMPILE_OK")

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()


class Farm:
    def __init__(self, folder):
        self.folder, self.workers = folder, []

    def add(self, **settings):
        self.workers.append(Worker(self.folder / str(len(self.workers)), **settings))
        return self.workers[-1]

    def settings(self):
        hosts = " ".join(f"127.0.0.1:{worker.port}/2" for worker in self.workers)
        return {"REEDCC_DISTCC": "1", "DISTCC_HOSTS": hosts, "DISTCC_DIR": str(self.folder)}


@pytest.fixture
def farm(tmp_path_factory, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    workers = Farm(tmp_path_factory.mktemp("farm"))
    yield workers
    for worker in workers.workers:
        worker.kill()


def take_products():
    products = {path.name: path.read_bytes() for path in Path().glob("*.[od]")}
    for name in products:
        os.remove(name)
    return products


def test_two_workers_make_the_local_objects_though_one_is_killed(farm):
    write_project(Path.cwd())
    goals = ["app"] if FULL else [f"part{index}.o" for index in range(9)]
    make = ["make", "-s", "-j4", f"NVCC={REEDCC}", *goals]
    run(*make)
    local = take_products()
    first, second = farm.add(), farm.add()
    with subprocess.Popen(make, env={**os.environ, **farm.settings()}) as build:
        wait_until(lambda: first.jobs_done() >= 2 and second.jobs_done() >= 2)
        first.kill()
        done_by_then = second.jobs_done()
    assert build.returncode == 0
    assert second.jobs_done() > done_by_then
    assert take_products() == local


@pytest.mark.parametrize("flags", [["-g", "-G"], ["-dlto", "-lineinfo", '-DTEXT="$x é"']])
def test_names_and_warnings_are_the_clients(farm, flags):
    Path("two wörds/deep").mkdir(parents=True)
    Path("linked").symlink_to("two wörds")
    Path("two wörds/value.h").write_text("#pragma once\n#warning seen\nconstexpr int VALUE = 3;\n")
    Path("two wörds/deep/outer.h").write_text('#include "../value.h"\n')
    Path("a.cu").write_text(
        '#include "deep/outer.h"\n#include "linked/value.h"\n'
        '#if !__has_include("a.cu") || __has_include("absent.h")\n#error\n#endif\n'
        f"const char* file = __FILE__;\n{KERNEL}"
    )
    command = ["-c", "-MD", "-Itwo wörds", *flags, "a.cu"]
    local = reedcc(*command, env={"REEDCC_NO_CACHE": "1"}).stderr, take_products()
    worker = farm.add()
    assert (reedcc(*command, env=farm.settings()).stderr, take_products()) == local
    assert "seen" in local[0]
    wait_until(lambda: worker.jobs_done() == 3)


def test_a_name_that_would_lead_elsewhere_is_compiled_here(farm):
    Path("right").mkdir()
    Path("right/value.h").write_text("#define VALUE 3\n")
    Path("value.h").write_text("#undef VALUE\n#define VALUE 4\n")
    Path("a.cu").write_text(f'#include "value.h"\n#undef VALUE\n#include <value.h>\n{KERNEL}')
    command = ["-ptx", "-Inowhere/..", "-Iright", "a.cu", "-o", "-"]
    farm.add()
    done = reedcc(*command, env=farm.settings())
    assert "would read other headers" in done.stderr
    assert done.stdout == reedcc(*command).stdout


def test_a_worker_without_the_toolkit_is_named(farm):
    Path("a.cu").write_text(KERNEL)
    farm.add(CUDA_PATH="/no/toolkit")
    done = reedcc("-c", "-DVALUE=1", "a.cu", env=farm.settings())
    assert "a worker cannot work: CUDA_PATH names /no/toolkit" in done.stderr
    assert Path("a.o").exists()


def test_an_error_is_the_local_one(farm):
    Path("a.cu").write_text(KERNEL)
    farm.add()
    done = reedcc("-c", "a.cu", env=farm.settings(), check=False)
    assert (done.returncode, done.stderr) == (1, reedcc("-c", "a.cu", check=False).stderr)


def test_coverage_notes_are_not_lost(farm):
    Path("a.cu").write_text(f"{KERNEL}int main() {{}}\n")
    farm.add()
    reedcc("-c", "-DVALUE=1", "-Xcompiler=--coverage", "a.cu", env=farm.settings())
    assert Path("a.gcno").stat().st_size > 0
