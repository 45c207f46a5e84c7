"""ccache and sccache give hits, and never a stale one."""

import json
import shutil
import socket
import subprocess
import time

import pytest
from builds.support import bare_environment, build_tree, cmake, configure, toolkit, write_project
from harness import BUILD, REEDCC, full_only, run

SOURCE = """#ifndef __CUDA_ARCH__
#include "host.h"
#elif __CUDA_ARCH__ == 750
#include "older.h"
#endif
__global__ void kernel() {}
"""
ARCHITECTURES = ["-gencode=arch=compute_75,code=sm_75", "-gencode=arch=compute_80,code=sm_80"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def write_settled(path, text):
    """The caches distrust files of the last moments, and that would hide a stale hit."""
    path.write_text(text)
    time.sleep(1.1)


class Ccache:
    program = "ccache"

    def __init__(self, folder, **settings):
        self.env = bare_environment(CUDA_HOME=toolkit(), CCACHE_DIR=folder, **settings)

    def count(self, *names):
        lines = run("ccache", "--print-stats", env=self.env).stdout.splitlines()
        counters = dict(line.split() for line in lines)
        return sum(int(counters[name]) for name in names)

    def hits(self):
        return self.count("direct_cache_hit", "preprocessed_cache_hit")

    def misses(self):
        return self.count("cache_miss")


class Sccache:
    program = "sccache"

    def __init__(self, folder):
        settings = {"SCCACHE_DIR": folder, "SCCACHE_SERVER_PORT": free_port()}
        self.env = bare_environment(CUDA_HOME=toolkit(), SCCACHE_IDLE_TIMEOUT=120, **settings)

    def count(self, name):
        shown = run("sccache", "--show-stats", "--stats-format=json", env=self.env).stdout
        return sum(json.loads(shown)["stats"][name]["counts"].values())

    def hits(self):
        return self.count("cache_hits")

    def misses(self):
        return self.count("cache_misses")


@pytest.fixture(params=[Ccache, Sccache])
def cache(request, tmp_path):
    launcher = request.param(tmp_path / "cache")
    if launcher.program == "sccache":
        run("sccache", "--start-server", env=launcher.env)
    yield launcher
    if launcher.program == "sccache":
        run("sccache", "--stop-server", env=launcher.env)


def outcome(cache, folder, *command, **env):
    before = cache.hits(), cache.misses()
    run(cache.program, *command, cwd=folder, env={**cache.env, **env})
    change = cache.hits() - before[0], cache.misses() - before[1]
    return {(1, 0): "hit", (0, 1): "miss"}.get(change, "not cached")


def write_sources(folder):
    folder.mkdir(exist_ok=True)
    (folder / "host.h").write_text("int onHost = 1;\n")
    (folder / "older.h").write_text("__device__ int onOlderGpu = 1;\n")
    write_settled(folder / "a.cu", SOURCE)


# Naming the toolkit turns the direct modes on.
@pytest.mark.parametrize("named", [True, pytest.param(False, marks=full_only)])
def test_edits_to_either_side_and_upgrades_miss(tmp_path, cache, named):
    prefix = tmp_path / "reedcc"
    run(cmake("system"), "--install", BUILD, "--prefix", prefix)
    write_sources(tmp_path)
    command = [prefix / "bin" / "reedcc", *ARCHITECTURES, "-c", "a.cu", "-o", "a.o"]
    command += [f"--cuda-path={toolkit()}"] * named

    def compile_once():
        return outcome(cache, tmp_path, *command)

    assert compile_once() == "miss"
    first = (tmp_path / "a.o").read_bytes()
    (tmp_path / "a.o").unlink()
    assert compile_once() == "hit" and (tmp_path / "a.o").read_bytes() == first
    write_settled(tmp_path / "host.h", "int onHost = 2;\n")
    assert compile_once() == "miss"
    write_settled(tmp_path / "older.h", "__device__ int onOlderGpu = 2;\n")
    assert compile_once() == "miss"
    with open(prefix / "lib" / "reedcc" / "reedcc-plugin.so", "ab") as plugin:
        plugin.write(b"a later release")
    assert compile_once() == "miss"


def test_another_toolkit_misses(tmp_path):
    cache = Ccache(tmp_path / "cache")
    write_sources(tmp_path)
    shutil.copytree(toolkit(), tmp_path / "other", symlinks=True)
    command = [REEDCC, "-dc", "a.cu"]
    assert outcome(cache, tmp_path, *command) == "miss"
    assert outcome(cache, tmp_path, *command) == "hit"
    assert outcome(cache, tmp_path, *command, CUDA_HOME=tmp_path / "other") == "miss"


def test_launcher_in_cmake(tmp_path, cache):
    lists = "project(p CUDA)\nadd_library(a a.cu)\ntarget_include_directories(a SYSTEM PRIVATE .)\n"
    source = write_project(tmp_path / "source", lists, a_cu="#include <own.h>\n", own_h="")
    launcher = f"-DCMAKE_CUDA_COMPILER_LAUNCHER={cache.program}"
    # Under the Makefile generator, sccache needs the toolchain file.
    route = "toolchain" if cache.program == "sccache" else "reedcc"
    configure(source, tmp_path / "build", launcher, route=route)
    for _ in range(2):
        build_tree(tmp_path / "build", "--clean-first", env=cache.env)
    assert (cache.hits(), cache.misses()) == (1, 1)


@pytest.fixture
def redis(tmp_path):
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert any("Ready to accept" in line for line in server.stdout)
            yield f"redis://127.0.0.1:{port}"
        finally:
            server.terminate()


def test_two_checkouts_share_a_redis(tmp_path, redis):
    outcomes = []
    for name in ("first", "second"):
        checkout = tmp_path / name
        write_sources(checkout)
        settings = {"CCACHE_REMOTE_STORAGE": redis, "CCACHE_BASEDIR": checkout}
        cache = Ccache(tmp_path / f"cache of {name}", **settings)
        command = [REEDCC, "-I", checkout, "-c", checkout / "a.cu", "-o", "a.o"]
        outcomes.append(outcome(cache, checkout, *command))
    assert outcomes == ["miss", "hit"] and cache.count("remote_storage_hit") > 0
    assert (tmp_path / "first" / "a.o").read_bytes() == (checkout / "a.o").read_bytes()
