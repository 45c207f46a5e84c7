"""The plugin and the cache are at work in the zip's compiler."""

import os
from concurrent.futures import ThreadPoolExecutor

from cases.run_cases import check, find_cases
from harness import ROOT
from windows.support import CASES, holds_device_code


def test_the_cases_build(machine, keep, tmp_path):
    compiler = machine.command(machine.bundle / "bin/reedcc.exe", "-Xlinker", "-s")
    cases = find_cases([ROOT / "tests/cases", CASES])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = list(pool.map(lambda case: check(case, compiler, tmp_path), cases))
    for program in tmp_path.glob("*.case"):
        keep(program, f"cases/zip-{program.name}")
    assert {case.stem: why for case, why in zip(cases, verdicts, strict=True) if why} == {}


def test_the_cache_notices_an_edited_header_and_keeps_the_dependencies(machine):
    folder = machine.home / "cached é"
    folder.mkdir()
    (folder / "a.cu").write_text('#include "own.h"\n__global__ void put(int* p) { *p = VALUE; }\n')

    def results(**env):
        done = machine.reedcc("-ptx", "a.cu", "-MMD", "-MF", "a.d", cwd=folder, env=env)
        return (folder / "a.ptx").read_text(), (folder / "a.d").read_text(), done.stderr

    for value in ("1111", "2222"):
        (folder / "own.h").write_text(
            f"#include <bitset>\n#define VALUE old({value})\n"
            "[[deprecated]] __device__ inline int old(int x) { return x; }\n"
        )
        plain = results(REEDCC_NO_CACHE=1)
        assert value in plain[0] and "own.h" in plain[1] and "own.h" in plain[2]
        assert results() == plain and results() == plain


def test_an_edited_file_reuses_its_headers(machine, tmp_path):
    text = (ROOT / "kernels/compile_time/small.cu").read_text()
    for number in range(1000, 1003):
        (tmp_path / "small.cu").write_text(text.replace("1000", str(number)))
        said = machine.reedcc("cache", "explain", "-c", "small.cu", cwd=tmp_path).stdout
    assert "reused: " in said and "not cached" not in said


def test_many_compiles_at_once_all_end(machine, tmp_path):
    """Set REEDCC_TEST_COMPILES to some thousands to hunt for a race."""

    def build(number):
        name = f"k{number}.cu"
        (tmp_path / name).write_text(f"__global__ void put(int* p) {{ *p = {number}; }}\n")
        machine.reedcc("-c", name, cwd=tmp_path, timeout=120)
        return holds_device_code(tmp_path / f"k{number}.o")

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(build, range(int(os.environ.get("REEDCC_TEST_COMPILES", 32)))))


def test_names_beyond_the_code_page_reach_nvidias_tools(machine):
    folder = machine.home / "ядро"
    folder.mkdir()
    (folder / "часть.cu").write_text("__device__ int part() { return 1; }\n")
    (folder / "ядро.cu").write_text(
        "__device__ int part();\n__global__ void put(int* p) { *p = part(); }\nint main() {}\n"
    )
    for words in (
        "-cubin часть.cu",
        "-fatbin часть.cu",
        "-dc часть.cu -o часть.o",
        "-lib часть.o -o libчасть.a",
        "-rdc=true ядро.cu часть.o -o один",
        "-rdc=true ядро.cu -L../ядро -lчасть -o два",
    ):
        machine.reedcc(*words.split(), cwd=folder)
    assert (folder / "часть.cubin").exists() and (folder / "часть.fatbin").exists()
    assert holds_device_code(folder / "один.exe") and holds_device_code(folder / "два.exe")
