"""Sources and commands share the layers of the libraries' headers, and get the same results."""

import random
import re
from pathlib import Path

import pytest
from cache.equivalence import Workshop
from harness import REEDCC, reedcc

SOURCES = Path(__file__).resolve().parents[2] / "src"
KERNEL = "__global__ void put(int* out) { *out = VALUE; }\n"
STREAMS = """
int main(int count, char** words) {
  std::ofstream file(words[0]);
  std::stringstream text;
  std::mt19937 engine(count);
  text << std::setw(4) << std::normal_distribution<float>()(engine) << std::abs(count - 2.5f);
  file << text.str() << std::chrono::steady_clock::now().time_since_epoch().count();
  std::cout << text.rdbuf() << std::endl;
}
"""


@pytest.fixture(autouse=True)
def workshop(tmp_path, monkeypatch):
    (tmp_path / "a é").mkdir()
    monkeypatch.chdir(tmp_path / "a é")
    monkeypatch.setenv("REEDCC_CACHE_DIR", str(tmp_path / "cache"))
    return Workshop(Path(REEDCC), Path.cwd(), tmp_path / "cache")


def including(*names):
    return "".join(f"#include <{name}>\n" for name in names)


def build(text, *flags):
    """What the cache says, and the PTX."""
    Path("a.cu").write_text(text)
    said = reedcc("cache", "explain", "-ptx", "a.cu", *flags).stdout
    return said, Path("a.ptx").read_text()


def test_the_order_of_standard_includes_and_their_comments_do_not_matter():
    build(including("map", "cuda_fp16.h", "bitset"))
    said, _ = build("#include<bitset> // Bits.\r\n\r\n" + including("map", "cuda_fp16.h"))
    assert "made: the headers" not in said and "reused: the headers of lines 1 to 3" in said


def test_the_toolkits_headers_are_shared_from_the_second_source_on():
    build(including("map", "cuda_fp16.h"))
    said, _ = build(including("set", "cuda_fp16.h", "list"))
    assert "reused: the headers of line 2" in said and "made: the headers of lines 1, 3" in said


@pytest.mark.parametrize("between", ["#define NDEBUG\n", '#include "own.h"\n'])
def test_nothing_moves_past_another_directive(between):
    Path("own.h").write_text("#define NDEBUG\n")
    check = "__global__ void check(int x) { assert(x); }\n"
    assert "__assertfail" in build(including("cassert", "bitset") + between + check)[1]
    source = including("bitset") + between + including("cassert", "map") + check
    assert "__assertfail" not in build(source)[1]


def test_include_folders_that_hide_nothing_do_not_matter(workshop):
    for folder in ("one", "two"):
        workshop.write(f"{folder}/own.h", including("list") + f"#define VALUE {ord(folder[0])}0\n")
    workshop.write("two/memory/pool.h", "")
    source = including("memory", "bitset") + '#include "own.h"\n' + KERNEL
    assert "1110" in build(source, "-Ione")[1]
    said, ptx = build(source, "-isystem", "two")
    assert "1160" in ptx and "reused: the CUDA runtime's headers" in said
    assert "1110" in build(source, "-Ione", "-Itwo")[1]


@pytest.mark.parametrize("flag", ["-I", "-isystem", "CPATH"])
@pytest.mark.parametrize("name", ["bitset", "bits/stl_tree.h", "ctype.h"])
def test_a_header_that_comes_to_hide_a_librarys_is_read(workshop, monkeypatch, flag, name):
    Path("own").mkdir()
    flags = [flag, "own"]
    if flag == "CPATH":
        monkeypatch.setenv(flag, "own")
        flags = []
    source = including("bitset", "map") + "#ifndef VALUE\n#define VALUE 1111\n#endif\n" + KERNEL
    assert "1111" in build(source, *flags)[1]
    workshop.write(f"own/{name}", f"#include_next <{name}>\n#define VALUE 2222\n")
    assert "2222" in build(source, *flags)[1]
    assert "made: the headers" not in build(source, *flags)[0]


def test_an_own_header_with_a_librarys_name_keeps_its_place(workshop):
    workshop.write("own/memory.h", "#ifndef _GLIBCXX_BITSET\n#define VALUE 1111\n#endif\n")
    assert "1111" in build(including("memory.h", "bitset") + KERNEL, "-Iown")[1]


def test_a_missing_header_is_reported_at_its_line(workshop):
    workshop.write("a.cu", including("map", "cub/absent.cuh", "set"))
    verdict = workshop.compare("a.cu", [])
    assert not verdict.compiled and not verdict.difference


def test_stream_headers_stand_on_each_other(workshop):
    names = ["iostream", "random", "fstream", "sstream", "iomanip", "chrono"]
    for count in range(1, len(names)):
        workshop.write("first.cu", including(*names[:count], "list"))
        assert "not put on" not in workshop.observe("first.cu", [], cached=True)["explanation"][0]
    workshop.write("a.cu", including(*reversed(names)) + STREAMS)
    verdict = workshop.compare("a.cu", [])
    assert verdict.compiled and not verdict.difference
    assert verdict.explanation.count("reused: the headers") > 6


def movable_standard_headers():
    text = (SOURCES / "cache/LibraryIncludes.cpp").read_text()
    return " ".join(
        re.findall('"(.*)"', text.split("standardHeaders[] =")[1].split(";")[0])
    ).split()


@pytest.mark.parametrize("seed", [1, 2])
def test_every_header_that_may_move_gives_the_same_code_in_any_order(workshop, seed):
    names = movable_standard_headers()
    assert len(names) > 50
    dice = random.Random(seed)
    dice.shuffle(names)
    for name in ("cuda.h", "cuda_bf16.h", "cooperative_groups.h", "curand_kernel.h"):
        names.insert(dice.randrange(len(names)), name)
    workshop.write("a.cu", including(*names) + STREAMS)
    verdict = workshop.compare("a.cu", ["-arch=sm_90"])
    assert verdict.compiled and verdict.reused_headers and not verdict.difference
