"""The cache never changes a result, and no state of it fails a build."""

import os
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import REEDCC, reedcc, run

# The library header makes the prefix worth a layer.
HEADER = "#include <bitset>\n#define VALUE {}\n"
SOURCE = '// A comment.\n#include "own.h"\n__global__ void put(int* out) { *out = VALUE; }\n'
NO_CACHE = {"REEDCC_NO_CACHE": "1"}


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    (tmp_path / "a é").mkdir()
    monkeypatch.chdir(tmp_path / "a é")
    Path("own.h").write_text(HEADER.format(1111))
    Path("a.cu").write_text(SOURCE)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REEDCC_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def ptx(*flags, **options):
    return reedcc("-ptx", "a.cu", "-o", "-", *flags, **options).stdout


def explain(*flags):
    return reedcc("cache", "explain", "-ptx", "a.cu", *flags).stdout


def headers_in(cache):
    return sorted(cache.rglob("*.pch"))


def everything(*flags, env=None):
    done = reedcc("-c", "a.cu", "-MD", "--keep", *flags, env=env, check=False)
    if done.returncode:
        return done.stderr, None
    symbols = sorted(run("nm", "--format=just-symbols", "a.o").stdout.split())
    return done.stderr, symbols, Path("a.d").read_text(), Path("a.fatbin").read_bytes()


def test_miss_hit_and_no_cache_agree(tmp_path, monkeypatch):
    (tmp_path / "link").symlink_to(Path.cwd())
    monkeypatch.setenv("PWD", str(tmp_path / "link"))
    Path("unguarded.h").write_text("#warning read once\nstruct Once {};\n")
    Path("own.h").write_text(
        '#include <bitset>\n#include "unguarded.h"\n'
        "template <class T>\n"
        "__device__ const char* where(T x) { SLIP(x); return __builtin_FILE(); }\n"
        "static __device__ int counter;\ninline void* counterOnHost() { return &counter; }\n"
    )
    Path("a.cu").write_bytes(
        b"\xef\xbb\xbf// Top.\r\n#define SLIP(x) x /= 0\r\n\r\n"
        b'#if 1\r\n#include "own.h"\r\n#endif\r\n'
        b"__global__ void put(const char** out) { *out = where(__LINE__ + counter); }\r\n"
        b"void* use() { return counterOnHost(); }\r\n"
    )
    plain = everything(env=NO_CACHE)
    assert "read once" in plain[0] and "SLIP" in plain[0] and plain[1]
    assert everything() == plain
    assert everything() == plain


@pytest.mark.parametrize(
    "fault",
    [
        "inline void f() { undeclared; }",
        "inline __host__ __device__ void f() { throw 1; }",
        'inline __host__ __device__ void f() { int x; asm volatile("" : "=a"(x)); }',
    ],
)
def test_an_error_in_a_header_reads_the_same(fault):
    Path("own.h").write_text(f"#include <bitset>\n{fault}\n")
    Path("a.cu").write_text('#include "own.h"\n__global__ void call() { f(); }\n')
    plain = everything(env=NO_CACHE)
    assert "error:" in plain[0]
    assert everything() == plain


def test_builds_without_the_cache_repeat_byte_for_byte():
    programs = set()
    Path("a.cu").write_text(SOURCE + "int main() {}\n")
    for _ in range(2):
        reedcc("a.cu", "-rdc=true", "-g", "-lineinfo", env=NO_CACHE)
        programs.add(Path("a.out").read_bytes())
    assert len(programs) == 1


def test_variables_that_only_the_host_names_lie_in_the_same_order_each_time():
    names = [f"{kind}<{n}>" for n in range(6) for kind in ("table", "hidden")]
    names += [f"single{n}" for n in range(6)]
    Path("a.cu").write_text(
        "template <int n> __constant__ int table[40] = {n};\n"
        'template <int n> static __device__ const char* hidden = "abcdef" + n;\n'
        + "".join(f"inline __device__ int single{n} = {n};\n" for n in range(6))
        + "void fill() {"
        + "".join(f'cudaMemcpyToSymbol({name}, "", 1);' for name in names)
        + "}\n"
    )
    [text] = {ptx("-rdc=true", env=NO_CACHE) for _ in range(4)}
    assert all(text.count(name) == 6 for name in ("table", "single"))


def test_an_edit_that_keeps_size_and_date_is_noticed():
    assert "1111" in ptx() and "1111" in ptx()
    before = os.stat("own.h")
    Path("own.h").write_text(HEADER.format(2222))
    os.utime("own.h", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "2222" in ptx()


def test_a_header_that_appears_is_noticed():
    Path("later").mkdir()
    Path("own.h").rename("later/own.h")
    flags = ("-Ifirst", "-Ilater")
    assert "1111" in ptx(*flags)
    Path("own.h").write_text(HEADER.format(2222))
    assert "2222" in ptx(*flags)
    Path("first").mkdir()
    Path("own.h").unlink()
    Path("first/own.h").write_text(HEADER.format(3333))
    assert "3333" in ptx(*flags)


def test_the_same_text_in_another_folder_means_other_headers(tmp_path, monkeypatch):
    assert "1111" in ptx()
    monkeypatch.chdir(shutil.copytree(".", tmp_path / "copy"))
    Path("own.h").write_text(HEADER.format(2222))
    assert "2222" in ptx()


def test_a_macro_is_noticed():
    Path("own.h").write_text("#include <bitset>\n#ifndef VALUE\n#define VALUE 1111\n#endif\n")
    assert "1111" in ptx() and "2222" in ptx("-DVALUE=2222")


def test_a_header_that_appears_behind_a_dangling_link_is_noticed():
    for folder in ("first", "later", "generated"):
        Path(folder).mkdir()
    Path("own.h").rename("later/own.h")
    Path("first/own.h").symlink_to("../generated/own.h")
    flags = ("-Ifirst", "-Ilater")
    assert "1111" in ptx(*flags) and "1111" in ptx(*flags)
    Path("generated/own.h").write_text(HEADER.format(2222))
    assert "2222" in ptx(*flags)


def test_a_link_to_another_folder_is_noticed():
    for value in (1111, 2222):
        Path(f"v{value}").mkdir()
        Path(f"v{value}/own.h").write_text(HEADER.format(value))
    Path("own.h").unlink()
    for value in (1111, 2222):
        Path("current").unlink(missing_ok=True)
        Path("current").symlink_to(f"v{value}")
        assert str(value) in ptx("-Icurrent") and str(value) in ptx("-Icurrent")


def test_a_link_that_becomes_a_copy_is_another_header():
    Path("once.h").write_text(
        "#pragma once\n#ifdef VALUE\n#undef VALUE\n#define VALUE 2222\n"
        "#else\n#define VALUE 1111\n#endif\n"
    )
    Path("again.h").symlink_to("once.h")
    Path("own.h").write_text('#include <bitset>\n#include "once.h"\n#include "again.h"\n')
    assert "1111" in ptx()
    Path("again.h").unlink()
    shutil.copy("once.h", "again.h")
    assert "2222" in ptx()


def test_a_linked_include_folder_that_becomes_real_is_searched():
    for folder in ("first", "last"):
        Path(folder).mkdir()
    Path("second").symlink_to("first")
    Path("own.h").rename("last/own.h")
    flags = ("-Ifirst", "-Isecond", "-Ilast")
    assert "1111" in ptx(*flags)
    Path("second").unlink()
    Path("second").mkdir()
    Path("second/own.h").write_text(HEADER.format(2222))
    assert "2222" in ptx(*flags)


def test_a_macro_that_no_header_reads_makes_no_layer(cache):
    Path("own.h").write_text("#include <bitset>\n#define VALUE FILE_ID\n")
    assert "1111" in ptx("-DFILE_ID=1111")
    made = headers_in(cache)
    assert "2222" in ptx("-DFILE_ID=2222", "-DOTHER")
    Path("a.cu").write_text(SOURCE.replace("__global__", "enum { FILE_ID = 3333 };\n__global__"))
    assert "3333" in ptx() and headers_in(cache) == made


def test_macros_that_a_header_only_names_come_to_share_a_layer():
    Path("own.h").write_text(HEADER.format(1111) + "#define UNUSED LEFT RIGHT\n")
    for flag in ("-DLEFT", "-DRIGHT"):
        assert "1111" in ptx(flag)
    assert "made" not in explain("-DLEFT=2") + explain("-DRIGHT=2") + explain()


def test_an_overload_in_a_later_header_is_heeded_each_time():
    Path("own.h").write_text(
        "#include <bitset>\nstruct Tag {};\n"
        "template <class T> __device__ int weight(T) { return 1111; }\n"
        "template <class T> __device__ int call(T t) { return weight(t); }\n"
        "inline __device__ int run() { return call(Tag{}); }\n#define VALUE run()\n"
    )
    Path("later.h").write_text("__device__ int weight(Tag) { return 2222; }\n")
    Path("a.cu").write_text(SOURCE + '#include "later.h"\n')
    for _ in range(2):
        assert "'weight' (./later.h:1) may be a better overload" in explain()
        assert "2222" in Path("a.ptx").read_text()
    Path("a.cu").write_text(SOURCE)
    assert "not reused" not in explain() and "1111" in Path("a.ptx").read_text()


def test_each_value_of_a_macro_that_is_read_keeps_its_layer(cache):
    Path("own.h").write_text("#include <bitset>\nconstexpr int VALUE = CHOICE;\n")
    for _ in range(2):
        assert "1111" in ptx("-DCHOICE=1111") and "2222" in ptx("-DCHOICE=2222")
        assert len(headers_in(cache)) == 3
    assert "made" not in explain("-DCHOICE=1111")


def test_a_static_variable_that_the_host_uses_late_links():
    Path("own.h").write_text(
        "#include <bitset>\nstatic __device__ const int table[2] = {1, 2};\n"
        "__global__ void read(int* p) { *p = table[*p]; }\n"
    )
    Path("a.cu").write_text('#include "own.h"\nconst void* kept = table;\nint main() {}\n')
    for env in (NO_CACHE, None):
        reedcc("a.cu", "-rdc=true", env=env)
        assert b"_ZL5table__static__" in Path("a.out").read_bytes()


def test_explain_says_what_was_reused_and_why_not(cache):
    assert "made: the headers of line 2" in explain()
    assert "reused: the headers of line 2" in explain()
    Path("own.h").write_text(HEADER.format(2222))
    assert "own.h has changed" in explain()
    Path("own.h").write_text(HEADER.format("sizeof __DATE__") + "int today = VALUE;\n")
    assert "not precompiled: the headers of line 2, since they use __DATE__" in explain()
    assert "not cached: -H" in reedcc("cache", "explain", "-c", "a.cu", "-Xcompiler=-H").stdout
    Path("Makefile").write_text(f"all:\n\t@'{REEDCC}' -ptx a.cu\n")
    assert "a.cu: clang (device)" in reedcc("cache", "explain", "make").stdout
    assert reedcc("cache", "explain", "nvcc", "-c", "none.cu", check=False).returncode != 0


def test_a_layer_ends_before_a_header_that_leaves_a_pragma_open():
    Path("pack.h").write_text("#include <map>\n#pragma pack(1)\n")
    Path("a.cu").write_text('#include "own.h"\n#include "pack.h"\n')
    said = explain()
    assert "#pragma pack is in effect" in said and "the headers of line 1 and" in said
    assert "made" not in explain()


def start_making_a_layer(cache, *arguments, **options):
    build = subprocess.Popen([REEDCC, *arguments], **options)
    while not list(cache.rglob("*.progress")):
        assert build.poll() is None
    return build


def test_a_source_that_is_saved_meanwhile_is_compiled_again(cache):
    def save(digit):
        Path("new.cu").write_text(
            f"#define TENS {digit}\n#include <bitset>\n"
            f"int main() {{ return 10 * TENS + {digit}; }}\n"
        )
        Path("new.cu").replace("a.cu")

    save(1)
    build = start_making_a_layer(cache, "a.cu")
    save(2)
    assert build.wait() == 0 and run("./a.out", check=False).returncode == 22


def test_a_suspended_build_holds_up_no_other(cache):
    suspended = start_making_a_layer(cache, "-ptx", "a.cu", start_new_session=True)
    os.killpg(suspended.pid, signal.SIGSTOP)
    try:
        assert "1111" in ptx(timeout=120)
    finally:
        os.killpg(suspended.pid, signal.SIGCONT)
    assert suspended.wait() == 0 and "1111" in Path("a.ptx").read_text()


def test_the_cache_is_private_to_its_user(cache):
    ptx()
    (folder,) = cache.iterdir()
    assert folder.stat().st_mode & 0o777 == 0o700
    folder.chmod(0o755)
    assert "made" not in explain() and folder.stat().st_mode & 0o777 == 0o700
    # Others may have put anything there.
    folder.chmod(0o777)
    assert "reused" not in explain() and folder.stat().st_mode & 0o777 == 0o700


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_cache_is_left_alone(cache):
    (cache / "reedcc-v1").mkdir(parents=True)
    os.chown(cache / "reedcc-v1", 12345, 12345)
    assert "no folder that is private" in explain() and not os.listdir(cache / "reedcc-v1")


def test_parallel_builds_make_each_layer_once_and_survive_damage(cache):
    with ThreadPoolExecutor(16) as pool:
        results = set(pool.map(lambda _: ptx(), range(16)))
    made = headers_in(cache)
    assert len(results) == 1 and len(made) == 2
    assert ptx() in results and headers_in(cache) == made

    top = min(made, key=lambda path: path.stat().st_size)
    data = top.read_bytes()
    top.write_bytes(data[:5000] + bytes(1000) + data[6000:])
    assert ptx() in results and top not in headers_in(cache)
    for record in [*cache.rglob("*.layer"), *cache.rglob("*.probe")]:
        record.write_bytes(record.read_bytes()[:40])
    assert ptx() in results

    (cache / "mine.txt").touch()
    assert "precompiled headers: 2" in reedcc("cache", "stats").stdout
    assert "precompiled headers: 0" in reedcc("cache", "clear").stdout
    assert os.listdir(cache) == ["mine.txt"]


def test_a_kill_in_mid_write_does_no_harm(cache, tmp_path):
    build = subprocess.Popen([REEDCC, "-ptx", "a.cu"], env={**os.environ, "TMPDIR": str(tmp_path)})
    while not headers_in(cache):
        assert build.poll() is None
    build.kill()
    build.wait()
    assert "1111" in ptx()


def test_a_cache_that_cannot_be_written_is_passed_over(cache):
    # A limit on file sizes fails writes as a full disk does, and binds root too.
    limited = run("sh", "-c", 'trap "" XFSZ; ulimit -f 2000; "$0" -ptx a.cu -o -', REEDCC)
    assert "1111" in limited.stdout and not limited.stderr and not headers_in(cache)
    assert "1111" in ptx(env={"REEDCC_CACHE_DIR": "/proc/read-only"})


def test_the_size_cap_holds(cache):
    assert "1111" in ptx(env={"REEDCC_CACHE_SIZE": "3M"})
    assert sum(path.stat().st_size for path in cache.rglob("*.*")) <= 3 << 20
    assert "of 1048576 MiB" in reedcc("cache", "stats", env={"REEDCC_CACHE_SIZE": "1T"}).stdout
    assert "500M" in reedcc("cache", "stats", env={"REEDCC_CACHE_SIZE": "x"}, check=False).stderr


def test_headers_that_change_a_shared_layer_still_stand_on_the_runtimes(cache):
    Path("box.h").write_text(
        "#include <bitset>\ntemplate <class T> struct Box {};\nBox<int> f();\n"
    )
    Path("explicit.h").write_text("#include <list>\ntemplate struct Box<int>;\n")
    for second in ("<map>", "<set>", '"explicit.h"'):
        Path("a.cu").write_text(f'#include "box.h"\n#include {second}\n')
        said = explain()
    assert "not put on a lower layer" in said
    assert "reused: the CUDA runtime's headers" in said
