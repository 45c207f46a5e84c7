"""reedcc compare --resources, which needs no GPU."""

import json
import random
import re

import pytest
from harness import reedcc

SOURCE = """
extern "C" __global__ void BOUNDS heavy(float* out, int count) {
  float sums[WIDTH];
  out += threadIdx.x;
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) sums[i] = out[i];
  for (int step = 0; step < count; ++step) {
#pragma unroll
    for (int i = 0; i < WIDTH; ++i) sums[i] = sums[i] * sums[(i + 1) % WIDTH] + out[step];
  }
#pragma unroll
  for (int i = 0; i < WIDTH; ++i) out[i] = sums[i];
}
namespace {
template <class T> __global__ void light(T* out) { *out = 1; }
}
int main() { light<int><<<1, 1>>>(nullptr); }
"""


@pytest.fixture
def build(tmp_path):
    (tmp_path / "é k.cu").write_text(SOURCE)

    def build(name, *flags, width=8, bounds=""):
        macros = [f"-DWIDTH={width}", f"-DBOUNDS={bounds}"]
        done = reedcc("-arch=sm_90", *macros, *flags, "é k.cu", "-o", name, cwd=tmp_path)
        return tmp_path / name, done.stdout + done.stderr

    return build


def resources(reference, candidate, expected):
    done = reedcc("compare", "--resources", "--json", reference, candidate, check=False)
    assert done.returncode == expected, done.stdout + done.stderr
    return {kernel["name"]: kernel for kernel in json.loads(done.stdout)["resources"]}


def test_a_kernel_whose_largest_block_shrinks_is_marked(build):
    (narrow, _), (wide, log) = build("narrow.o", "-c"), build("wide", "-Xptxas=-v", width=100)
    kernels = resources(narrow, wide, 1)
    registers = int(re.search(r"'heavy'.*?Used (\d+) registers", log, re.DOTALL)[1])
    assert kernels["heavy"]["candidate"]["registers"] == registers > 100
    assert [kernel["hasShrunk"] for kernel in kernels.values()] == [True, False]
    text = reedcc("compare", "--resources", narrow, wide, check=False).stdout
    assert re.search(r"heavy .* 1024 > 512 +SHRUNK", text)
    resources(wide, narrow, 0)


def test_spills_and_stack_are_counted(build):
    spilled, log = build(
        "a.cubin", "-cubin", "-Xptxas=-v", width=100, bounds="__launch_bounds__(1024)"
    )
    kernel = resources(spilled, spilled, 0)["heavy"]["reference"]
    frame = int(re.search(r"for heavy\s+(\d+) bytes stack frame", log)[1])
    assert kernel["stackBytes"] == frame > 0 and kernel["spills"] > 0


@pytest.mark.parametrize(
    "flags",
    [["-lib"], ["-rdc=true"], ["-shared", "-Xcompiler=-fPIC"], ["-c", "-Xfatbin=-compress-all"]],
)
def test_each_kind_of_file_is_read(build, flags):
    kernels = resources(build("plain.o", "-c")[0], build("other", *flags)[0], 0)
    assert set(kernels) == {"heavy", "light<int>"}


def test_a_file_without_machine_code_is_named(build):
    ptx, _ = build("a.ptx", "-ptx")
    done = reedcc("compare", "--resources", ptx, ptx, check=False)
    assert done.returncode == 2 and "a.ptx holds no machine code" in done.stderr


def test_a_damaged_file_never_crashes_the_reader(build, tmp_path):
    whole, _ = build("whole.o", "-c")
    rng, original = random.Random(1), whole.read_bytes()
    for _ in range(150):
        damaged = bytearray(original[: rng.choice([len(original), rng.randrange(len(original))])])
        for _ in range(rng.randint(1, 40) if damaged else 0):
            damaged[rng.randrange(len(damaged))] = rng.choice([0, 255, rng.randrange(256)])
        (tmp_path / "damaged.o").write_bytes(damaged)
        done = reedcc(
            "compare", "--resources", whole, tmp_path / "damaged.o", check=False, timeout=30
        )
        assert done.returncode in (0, 1, 2) and (done.stdout or "fix:" in done.stderr)
