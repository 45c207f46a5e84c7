"""What CMake learns from reedcc, and reedcc's own CMake package."""

import re
import shutil
import time
from pathlib import Path

import pytest
from builds.support import (
    PROJECTS,
    TOOLCHAIN,
    bare_environment,
    build_project,
    build_tree,
    can_link_driver,
    cmake,
    configure,
    link_toolkit,
    toolkit,
    write_project,
)
from harness import BUILD, REEDCC, full_only, reedcc, run, sample

KERNEL = "__global__ void kernel() {}\nint main() { kernel<<<1, 1>>>(); }\n"
REPORT = """
foreach(name CMAKE_CUDA_COMPILER_ID CMAKE_CUDA_ARCHITECTURES CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES
    CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES CUDAToolkit_INCLUDE_DIRS CUDA_cublas_LIBRARY)
  message(STATUS "${name}=${${name}}")
endforeach()
"""


def reported(done):
    pairs = re.findall(r"^-- (\w+)=(.*)$", done.stdout, re.MULTILINE)
    return {name: value.split(";") for name, value in pairs}


def test_version_names_reedcc_first():
    assert reedcc("--version").stdout.startswith("reedcc ")
    clang = run(BUILD / "libexec" / "reedcc" / "clang++", "--version").stdout
    assert "clang version" in clang and "reedcc " not in clang


def test_ordinary_sources_see_nvccs_macro(tmp_path):
    (tmp_path / "a.cu").write_text("#ifndef __NVCC__\n#error\n#endif\n")
    reedcc("-forward-unknown-to-host-compiler", "-M", "a.cu", cwd=tmp_path)


def test_env_prints_what_it_sets():
    script = f'eval "$("{REEDCC}" env)"; command -v clang++ nvcc; echo "$CUDA_HOME"'
    env = bare_environment(CUDA_PATH=toolkit())
    expected = run("bash", "-c", script, env=env).stdout.splitlines()
    assert expected[0] == str(BUILD.resolve() / "libexec" / "reedcc" / "clang++")
    assert expected[1] == expected[2] + "/bin/nvcc"
    shown = reedcc("env", "bash", "-c", script.split("; ", 1)[1], env=env)
    assert shown.stdout.splitlines() == expected
    assert reedcc("env", "sh", "-c", "exit 7", check=False).returncode == 7
    missing = reedcc("env", "no-such-program", check=False)
    assert missing.returncode == 127 and "no-such-program" in missing.stderr


LAYOUTS = [("wheels", "system"), ("wheels", "newest"), ("conda", "system"), ("conda", "newest")]


@pytest.mark.parametrize("layout, version", sample(LAYOUTS, 3))
def test_toolkit_in_another_layout(tmp_path, layout, version):
    root = link_toolkit(tmp_path / "toolkit", layout)
    lists = """project(p CUDA)
find_package(CUDAToolkit 12 REQUIRED)
add_executable(app a.cu)
target_link_libraries(app CUDA::cublas)
"""
    source = write_project(tmp_path / "source", lists + REPORT, a_cu=KERNEL)
    build, data = tmp_path / "build", {"REEDCC_DATA_DIR": tmp_path / "data"}
    found = reported(configure(source, build, "-GNinja", version=version, cuda=root, env=data))
    assert found["CMAKE_CUDA_COMPILER_ID"] == ["NVIDIA"]
    assert found["CMAKE_CUDA_ARCHITECTURES"] in (["75"], ["52"])
    for name in ("CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES", "CUDAToolkit_INCLUDE_DIRS"):
        assert found[name][0].startswith(str(tmp_path))
    library = found["CUDA_cublas_LIBRARY"][0]
    assert library.startswith(str(tmp_path))
    folders = [Path(folder).resolve() for folder in found["CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES"]]
    assert Path(library).parent.resolve() in folders
    # The build tree keeps its toolkit, whatever the environment says later.
    build_tree(build, version=version, env={"CUDA_PATH": "/nowhere"})


@pytest.mark.parametrize("version", ["system", "newest"])
def test_toolkit_is_found_without_the_cuda_language(tmp_path, version):
    lists = "project(p C)\nfind_package(Reedcc REQUIRED)\nfind_package(CUDAToolkit REQUIRED)\n"
    source = write_project(tmp_path / "source", lists + REPORT)
    found = reported(configure(source, tmp_path / "build", version=version))
    assert Path(found["CUDAToolkit_INCLUDE_DIRS"][0]).samefile(toolkit() / "include")


@pytest.mark.parametrize("version", ["system", "newest"])
@pytest.mark.parametrize("route", ["reedcc", "toolchain", "env"])
def test_a_missing_piece_is_named(tmp_path, route, version):
    root = link_toolkit(tmp_path / "toolkit")
    (root / "bin" / "ptxas").unlink()
    source = write_project(tmp_path / "source", "project(p CUDA)\n")
    done = configure(source, tmp_path / "b", route=route, version=version, cuda=root, check=False)
    said = " ".join(done.stderr.split("CMake Error", 1)[1].split())
    assert "lacks bin/ptxas" in said and "reedcc toolkit install" in said


def test_optional_cuda_is_left_out_and_the_log_says_why(tmp_path):
    lists = "project(p NONE)\ninclude(CheckLanguage)\ncheck_language(CUDA)\n"
    source, build = write_project(tmp_path / "source", lists), tmp_path / "build"
    command = [cmake("newest"), "-S", source, "-B", build, "--toolchain", TOOLCHAIN]
    done = run(*command, env=bare_environment(CUDA_PATH=tmp_path / "absent"))
    assert "Looking for a CUDA compiler - NOTFOUND" in done.stdout
    log = (build / "CMakeFiles" / "CMakeConfigureLog.yaml").read_text()
    assert "reedcc toolkit install" in " ".join(log.split())


@pytest.mark.parametrize("generator", ["Unix Makefiles", pytest.param("Ninja", marks=full_only)])
def test_an_edited_header_rebuilds_only_what_includes_it(tmp_path, generator):
    source = write_project(
        tmp_path / "my source",
        "project(p CUDA)\nadd_library(both STATIC a.cu b.cu)\n",
        a_cu='#ifdef __CUDA_ARCH__\n#include "device.h"\n#endif\n',
        b_cu='#ifndef __CUDA_ARCH__\n#include "host.h"\n#endif\n',
        device_h="",
        host_h="",
    )
    build = tmp_path / "my build"

    def compiled():
        return re.findall(r"-c \S.*?/(\w+\.cu)\b", build_tree(build))

    configure(source, build, "-G", generator, route="toolchain")
    assert sorted(compiled()) == ["a.cu", "b.cu"]
    again = configure(source, build, "-G", generator, route="toolchain")
    assert "cache to be deleted" not in again.stdout + again.stderr
    assert compiled() == []
    for header, user in (("device.h", "a.cu"), ("host.h", "b.cu")):
        time.sleep(0.02)
        (source / header).write_text("// edited\n")
        assert compiled() == [user]


def test_embedded_optix_programs_stay_whole(tmp_path):
    if not can_link_driver():
        pytest.skip("no libcuda.so to link with")
    build_project("cmake-embed", tmp_path / "build", route="toolchain")
    program = (tmp_path / "build" / "app").read_bytes()
    for kept in (
        rb"\.entry __raygen__draw",
        rb"\.entry __miss__sky",
        rb"\.visible \.func .*__direct_callable__shade",
        rb"\.const .* parameters",
        rb"call \(%r\d+\), _optix_get_launch_index_x",
        rb"call _optix_set_payload",
    ):
        assert re.search(kept, program), kept


def test_embedding_needs_no_cuda_language_and_follows_headers(tmp_path):
    lists = """project(p C)
find_package(Reedcc REQUIRED)
add_executable(app main.c)
target_include_directories(app PRIVATE include)
add_subdirectory(device)
"""
    main = '#include <stdio.h>\n#include "k_ptx.h"\nint main(void) { puts(k_ptx); }\n'
    source = write_project(tmp_path / "my source", lists, main_c=main)
    kernel = '#include "value.h"\n__global__ void k(int* out) { *out = VALUE; }\n'
    write_project(source / "device", "reedcc_embed_ptx(app k.cu ARCHITECTURES 90 80)", k_cu=kernel)
    (source / "include").mkdir()
    configure(source, tmp_path / "build")
    for value in ("1234567", "7654321"):
        (source / "include" / "value.h").write_text(f"#define VALUE {value}\n")
        build_tree(tmp_path / "build", env={"CUDA_HOME": toolkit()})
        ptx = run(tmp_path / "build" / "app").stdout
        assert value in ptx and ".target sm_80" in ptx


def test_optix_ir_is_refused(tmp_path):
    lists = """project(p NONE)
find_package(Reedcc REQUIRED)
add_custom_target(app)
reedcc_embed_ptx(app programs.cu FORMAT OPTIXIR)
"""
    source = write_project(tmp_path / "source", lists)
    shutil.copy(PROJECTS / "cmake-embed" / "programs.cu", source)
    done = configure(source, tmp_path / "build", check=False)
    assert done.returncode != 0 and "use FORMAT PTX" in " ".join(done.stderr.split())


def test_embed_keeps_every_byte_and_no_users_file_is_lost(tmp_path):
    data = bytes(range(256)) * 2 + b'??/\\"\x011\r\n'
    (tmp_path / "blob").write_bytes(data)
    main = '#include <stdio.h>\n#include "b.h"\nint main(void) { fwrite(b, 1, b_size, stdout); }\n'
    (tmp_path / "main.c").write_text(main)
    reedcc("embed", "blob", "--name", "b", "-o", "b.c", "--header", "b.h", cwd=tmp_path)
    run("sh", "-c", "gcc -std=c99 -pedantic -Werror main.c b.c && ./a.out >copy", cwd=tmp_path)
    assert (tmp_path / "copy").read_bytes() == data
    done = reedcc("embed", "blob", "--name", "b", "-o", "main.c", cwd=tmp_path, check=False)
    assert done.returncode == 1 and (tmp_path / "main.c").read_text() == main
    assert reedcc(
        "embed", "blob", "--name", "1;", "-o", "c.c", cwd=tmp_path, check=False
    ).returncode
