"""Generated sources whose compiles are timed."""

import shutil
from pathlib import Path

SOURCES = Path(__file__).resolve().parents[2] / "kernels" / "compile_time"
# Every kernel holds this number. An edit puts a new one in its place.
EDIT_MARK = "1000"


def kernel(name: str) -> str:
    return (
        f"__global__ void {name}(float* values, int count) {{\n"
        "  for (int i = threadIdx.x; i < count; i += blockDim.x)\n"
        f"    values[i] = sqrtf(values[i]) + {EDIT_MARK} * i;\n}}\n"
    )


def write_project(folder: Path) -> None:
    """50 files on one common header, each with a header of its own; every tenth uses Thrust."""
    names = [f"part{index}" for index in range(50)]
    libraries = "".join(f"#include <{name}>\n" for name in ("cstdio", "string", "vector"))
    (folder / "common.h").write_text("#pragma once\n" + libraries)
    shutil.copy(SOURCES / "sort_and_reduce.h", folder)
    for index, name in enumerate(names):
        signature = f"float run_{name}(float* values)"
        (folder / f"{name}.h").write_text(f"#pragma once\n{signature};\n")
        includes, result = '#include "common.h"\n', "0"
        if index % 10 == 9:
            includes += '#include "sort_and_reduce.h"\n'
            result = "thrust::reduce(thrust::device, values, values + 64)"
        (folder / f"{name}.cu").write_text(
            f'{includes}#include "{name}.h"\n{kernel(name)}'
            f"{signature} {{\n  {name}<<<1, 64>>>(values, 64);\n  return {result};\n}}\n"
        )
    (folder / "main.cpp").write_text("int main() {}\n")
    (folder / "Makefile").write_text(
        f"app: main.cpp {' '.join(name + '.o' for name in names)}\n"
        '\t"$(NVCC)" -arch=sm_90 $^ -o $@\n'
        '%.o: %.cu\n\t"$(NVCC)" -arch=sm_90 -O2 -MMD -c $< -o $@\n'
    )
