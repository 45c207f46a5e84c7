"""Exports of CMake builds."""

import json
import shutil

import pytest
from harness import REEDCC, full_only, reedcc, run
from ide.clangd import Clangd
from ide.support import make, write

PROJECT = {
    "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.25)
project(demo LANGUAGES C CXX CUDA)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_ARCHITECTURES 80)
find_package(CUDAToolkit REQUIRED)
add_library(plain SHARED plain.c)
add_library(parts OBJECT part.cpp)
add_subdirectory("gpu code")
add_subdirectory(app)
""",
    "plain.c": "int plain(void) { int class = 1; return class; }\n",
    "part.cpp": "consteval int two() { return 2; }\nint part() { return two(); }\n",
    "gpu code/CMakeLists.txt": """
add_library(gpu STATIC kernel.cu far.cpp include/far.cuh)
set_source_files_properties(far.cpp PROPERTIES LANGUAGE CUDA)
set_target_properties(gpu PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
target_include_directories(gpu PRIVATE include)
target_compile_definitions(gpu PRIVATE VALUE=4)
target_compile_options(gpu PRIVATE --use_fast_math --extended-lambda -Xptxas=-O2 -lineinfo
  "SHELL:-Xcudafe --diag_suppress=177" -Xcompiler=-Wall -Wextra)
""",
    "gpu code/include/far.cuh": "#pragma once\n__device__ int far(int = VALUE);\n",
    "gpu code/far.cpp": "#include <far.cuh>\n__device__ int far(int n) { return n * warpSize; }\n",
    "gpu code/kernel.cu": "#include <far.cuh>\n__global__ void kernel(int* out) { *out = far(); }\n"
    "int gpu(int* out) {\n  if (out) kernel<<<1, 1>>>(out);\n  return VALUE;\n}\n",
    "app/CMakeLists.txt": """
add_executable(app main.cpp)
target_compile_definitions(app PRIVATE "TEXT=\\"a, b\\"")
target_compile_options(app PRIVATE -Werror -Wall)
target_link_libraries(app PRIVATE gpu plain parts CUDA::cufft m)
""",
    "app/main.cpp": '#include <cufft.h>\n#include <cstdio>\nextern "C" int plain();\n'
    "int gpu(int*), part();\nint main() {\n  int version = 0;\n  cufftGetVersion(&version);\n"
    '  printf("%s %d %d\\n", TEXT, plain() + part() + gpu(nullptr), version > 0);\n}\n',
}
NVCC = shutil.which("nvcc")


@pytest.mark.parametrize(
    ("generator", "compiler"),
    [
        ("Ninja", REEDCC),
        pytest.param("Unix Makefiles", NVCC or REEDCC, marks=full_only),
    ],
)
def test_exports_of_a_build_with_nvccs_flags(tmp_path, generator, compiler):
    folder = write(tmp_path / "my project", PROJECT)
    run("cmake", "-B", "build", "-G", generator, f"-DCMAKE_CUDA_COMPILER={compiler}", cwd=folder)
    for form in ("vscode", "devcpp"):
        assert not reedcc("export", form, "--from", folder / "build", cwd=tmp_path).stderr

    with Clangd(folder) as editor:
        for name in reversed(PROJECT):
            assert name.endswith(".txt") or editor.show(name) == []
        assert editor.definition("gpu code/kernel.cu", "= fa") in ("far.cuh", "far.cpp")
    (launch,) = json.loads((folder / ".vscode/launch.json").read_text())["configurations"]
    assert launch["program"] == "${workspaceFolder}/build/app/app"

    shutil.rmtree(folder / "build")
    moved = folder.rename(tmp_path / "moved")
    commands = make(moved, "-j4").stdout
    assert "--use_fast_math" in commands and "sm_80" in commands and " -lcufft " in commands
    assert run(moved / "out/native/app", cwd="/").stdout == "a, b 7 1\n"
    assert "Nothing to be done" in make(moved).stdout


def test_build_with_a_custom_command_is_left_to_cmake(tmp_path):
    files = {
        "CMakeLists.txt": """
cmake_minimum_required(VERSION 3.25)
project(generated C)
add_custom_command(OUTPUT main.c DEPENDS main.in
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/main.in main.c)
add_executable(app main.c)
""",
        "main.in": '#include <stdio.h>\nint main(void) { puts("generated"); }\n',
    }
    run("cmake", "-B", "build", cwd=write(tmp_path, files))
    note = reedcc("export", "make", "--from", "build", cwd=tmp_path).stderr
    assert "hands over to CMake" in note and "build/main.c" in note
    assert make(tmp_path, "run").stdout.endswith("generated\n")
    make(tmp_path, "clean")
    assert not (tmp_path / "build/app").exists()
