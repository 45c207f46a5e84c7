"""`reedcc abi check`."""

import json
import shutil

import pytest
from harness import reedcc

needs_nvcc = pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
needs_gcc = pytest.mark.skipif(not shutil.which("g++"), reason="no g++")

UNEVEN = """\
#pragma once
struct Even { char a; double b; };
struct Uneven {
  char a;
#ifdef __CUDA_ARCH__
  int extra;
#endif
  double b;
};
"""


def check(folder, source, *flags, name="types.h"):
    (folder / name).write_bytes(source.encode())
    return reedcc("abi", "check", name, *flags, cwd=folder, check=False)


def report(folder, source, *flags, **options):
    done = check(folder, source, "--json", *flags, **options)
    document = json.loads(done.stdout)
    assert document["exitCode"] == done.returncode
    return document, {subject["name"]: subject for subject in document["subjects"]}


def having(subjects, status):
    return {name for name, subject in subjects.items() if subject["status"] == status}


def test_a_mismatch_shows_layouts_member_line_cause_and_fix(tmp_path):
    saved_on_windows = "\ufeff" + UNEVEN.replace("\n", "\r\n")
    done = check(tmp_path, saved_on_windows, "--no-nvcc", name="mes typés.h")
    assert done.returncode == 1
    assert [" ".join(line.split()) for line in done.stdout.splitlines()][:8] == [
        "mes typés.h:3: error: the layout of Uneven differs between host and device",
        "Uneven host device",
        "char a offset 0, size 1 offset 0, size 1",
        "> int extra absent offset 4, size 4",
        "double b offset 8, size 8 offset 8, size 8",
        "(whole) size 16, alignment 8 size 16, alignment 8",
        "first difference: extra at mes typés.h:6",
        "cause: extra is a member of Uneven only for device",
    ]
    assert "  fix: " in done.stdout
    assert done.stdout.endswith("1 agree, 1 differ, 0 unchecked (host, device)\n")


def test_every_kind_of_type_is_found_and_none_is_passed_unseen(tmp_path):
    (tmp_path / "inc").mkdir()
    (tmp_path / "inc/more.h").write_text("struct Included { char a[LENGTH]; };")
    source = """
#include <more.h>
#include <vector>
namespace a::b { class Outer { struct Inner { int x; } inner; }; }
typedef struct { int x; } Plain;
enum Colour { red };
template <class T> struct Pair { T a, b; };
using Floats = Pair<float>;
template <class T> struct Unused { T t; };
template <class T> struct Broken { typename T::missing m; };
using NeverUsed = Broken<int>;
struct Opaque;
#ifdef __CUDA_ARCH__
struct DeviceOnly { int x; };
#endif
__global__ void kernel(Pair<char> pair);
"""
    document, subjects = report(tmp_path, source, "--no-nvcc", "-Iinc", "-D", "LENGTH=3")
    assert (document["format"], document["version"]) == ("reedcc-abi-report", 1)
    assert document["exitCode"] == 0
    assert having(subjects, "agrees") == {
        *("Included", "a::b::Outer", "a::b::Outer::Inner", "Plain", "Colour", "Floats"),
        *("Pair<float>", "Pair<char>", "kernel"),
    }
    assert having(subjects, "unchecked") >= {"Unused", "NeverUsed", "Opaque", "DeviceOnly"}


FOR_OTHER_COMPILERS = """
struct Base { int a; };
class Private : virtual Base { char a; int bits : 5; int& reference; struct Hidden { long l; } h; };
struct Nameless { struct { short s; } inner[2]; union { int i; float f; }; };
struct ByCompiler {
#ifdef __clang__
  int count;
#else
  long long count;
#endif
};
#ifdef __clang__
struct OnlyForClang { int a; };
#endif
struct Counter { int n; __device__ Counter() : n{0} { __syncthreads(); } };
__global__ void kernel(Nameless, int* out) { atomicAdd(out, threadIdx.x); }
inline void launch() { kernel<<<1, 1>>>({}, nullptr); }
"""


@pytest.mark.parametrize(
    ("flags", "side"),
    [
        pytest.param([], "nvcc host", marks=needs_nvcc),
        pytest.param(["--no-nvcc", "--against", "g++"], "g++", marks=needs_gcc),
    ],
)
def test_another_compiler_is_really_asked(tmp_path, flags, side):
    document, subjects = report(tmp_path, FOR_OTHER_COMPILERS, *flags, name="types.cu")
    assert document["exitCode"] == 1
    assert having(subjects, "mismatch") == {"ByCompiler"}
    assert having(subjects, "unchecked") == {"OnlyForClang"}
    mismatch = subjects["ByCompiler"]["mismatches"][0]
    sizes = [(layout["side"], layout["size"]) for layout in mismatch["layouts"]]
    assert sizes == [("host", 4), (side, 8)]
    assert mismatch["firstDifference"]["member"] == "count"


@needs_gcc
def test_a_type_that_cannot_be_examined_fails_unless_allowed(tmp_path):
    source = "#ifdef __clang__\nstruct OnlyForClang { int a; };\n#endif\n"
    flags = ["--no-nvcc", "--against=g++"]
    assert check(tmp_path, source, *flags).returncode == 2
    assert check(tmp_path, source, *flags, "--allow-unchecked").returncode == 0


def test_against_microsofts_layout(tmp_path):
    source = """
#include <cstdint>
#include <string>
struct Fixed { std::int64_t a; std::size_t b; std::uintptr_t c; float4 d; };
struct Long { long a; };
struct Bits { char a : 3; int b : 3; };
struct A {}; struct B {};
struct Bases : A, B { int a; };
struct Text { std::string text; };
"""
    _, subjects = report(tmp_path, source, "--no-nvcc", "--against", "x86_64-pc-windows-msvc")
    assert having(subjects, "mismatch") == {"Long", "Bits", "Bases"}
    assert having(subjects, "unchecked") == {"Text"}
    for name, cause in [("Long", "long has 8 bytes"), ("Bits", "bit-fields"), ("Bases", "empty")]:
        assert cause in subjects[name]["mismatches"][0]["cause"]


def test_a_baseline_notices_a_change(tmp_path):
    before = "struct Kept { int a; };\nstruct Changed { int a; char b; };\n"
    assert check(tmp_path, before, "--no-nvcc", "--save", "abi.json").returncode == 0
    flags = ["--no-nvcc", "--baseline", "abi.json"]
    assert check(tmp_path, "\n\n" + before, *flags).returncode == 0
    after = before.replace("char b", "short b") + "struct New { int a; };\n"
    document, subjects = report(tmp_path, after, *flags)
    assert document["exitCode"] == 1
    assert having(subjects, "mismatch") == {"Changed"}
    assert having(subjects, "unchecked") == {"New"}


def baseline(version=1, types=()):
    survey = {"file": "types.h", "subjects": [], "types": list(types)}
    return json.dumps({"format": "reedcc-abi-baseline", "version": version, "surveys": [survey]})


CONTAINS_ITSELF = {"name": "A", "kind": "array", "size": 1, "alignment": 1, "element": 0}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "is not a baseline"),
        ("[1]", "is not a baseline"),
        (baseline(types=[CONTAINS_ITSELF]), "is not a baseline"),
        (baseline(version=2), "of version 2"),
    ],
)
def test_a_bad_baseline_is_refused(tmp_path, content, message):
    (tmp_path / "abi.json").write_text(content)
    done = check(tmp_path, UNEVEN, "--baseline", "abi.json")
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    ("source", "flags", "message"),
    [
        ("struct Broken { unknown a; };", [], "unknown type name"),
        ("", [], "no type"),
        ("struct A {};", ["missing.h"], "missing.h is not a file"),
        ("struct A {};", ["--no-such-flag"], "--no-such-flag"),
        ("struct A {};", ["--against", "no-compiler"], "neither an installed compiler nor"),
        ("struct A {};", ["--save", "types.h"], "would overwrite"),
    ],
)
def test_what_cannot_be_checked_exits_with_2(tmp_path, source, flags, message):
    done = check(tmp_path, source, "--no-nvcc", *flags)
    assert done.returncode == 2
    assert message in done.stderr
    assert (tmp_path / "types.h").read_text() == source
