"""Coverage, profiles and sanitizers in the host code of CUDA files, whoever does the link."""

import json
import re
from pathlib import Path

import pytest
from harness import reedcc, run

WORK = """#include <cstring>
#include <thread>
__global__ void kernel(int* out) { *out = 1; }
struct Block { int values[64]; };
int work(int what) {
  int total = 0;
  for (int step = 0; step < 5; ++step)
    total += step;
  if (what == 'a') {
    int* values = new int[4];
    total += values[what - 'a' + 4];
  }
  if (what == 'u')
    total += 2147483600 + what;
  if (what == 't') {
    Block shared{}, other{};
    std::thread thread([&] { shared = other; });
    shared = other;
    thread.join();
  }
  int (*volatile indirect)(const char*, const char*) = std::strcmp;
  return total + indirect("", "");
}
"""
MAIN = "int work(int);\nint main(int, char** words) { return work(words[1][0]) != 10; }\n"
LINKERS = ["g++", "reedcc"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("work.cu").write_text(WORK)
    Path("main.cpp").write_text(MAIN)


def build(flag, linker):
    done = reedcc("-c", "work.cu", "-g", "-Xcompiler", flag)
    if linker == "reedcc":
        reedcc("main.cpp", "work.o", "-Xcompiler", flag)
    else:
        folders = json.loads(reedcc("toolkit", "show").stdout)["libraryFolders"]
        run("g++", "main.cpp", "work.o", flag, *(f"-L{f}" for f in folders), "-lcudart_static")
    return done


@pytest.mark.parametrize("linker", LINKERS)
def test_gcov_counts_the_lines_of_two_runs(linker):
    build("--coverage", linker)
    assert [run("./a.out", "-").stderr for _ in range(2)] == ["", ""]
    report = run("gcov", "--stdout", "work.o")
    assert not report.stderr
    counts = {text.strip(): count for count, text in re.findall(r"(\S+): +\d+:(.*)", report.stdout)}
    assert counts["int total = 0;"] == "2"
    assert counts["total += step;"] == "10"
    assert counts["total += 2147483600 + what;"] == "#####"


def test_coverage_in_one_command_that_also_runs_the_program():
    reedcc("work.cu", "main.cpp", "-Xcompiler", "--coverage", "-o", "app", "-run", "-run-args=-")
    assert "work.cu" in run("gcov", "--no-output", "app-work.gcda").stdout


def test_a_build_with_profiles_goes_through_both_its_rounds():
    build("-fprofile-generate", "g++")
    run("./a.out", "-")
    assert Path("work.gcda").stat().st_size > 0 and not Path("work.gcno").exists()
    assert "-fprofile-use has no effect" in build("-fprofile-use", "g++").stderr
    run("./a.out", "-")


@pytest.mark.parametrize(
    ("sanitizer", "linker", "report"),
    [
        ("address", "g++", "heap-buffer-overflow"),
        ("address", "reedcc", "heap-buffer-overflow"),
        ("undefined", "g++", "signed integer overflow"),
        ("thread", "g++", "data race"),
    ],
)
def test_sanitizers_report_a_fault_and_nothing_else(sanitizer, linker, report):
    build(f"-fsanitize={sanitizer}", linker)
    assert not run("./a.out", "-").stderr
    said = run("./a.out", sanitizer, check=False).stderr
    assert report in said and "work.cu" in said
