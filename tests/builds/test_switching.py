"""After a user has switched, NVIDIA's nvcc never runs unnoticed."""

import shutil

import pytest
from builds.support import TOOLCHAIN, bare_environment, cmake, link_toolkit, write_project
from harness import REEDCC, reedcc, run, sample

ONLY_REEDCC = '#ifndef __REEDCC__\n#error "another compiler"\n#endif\nint main() {}\n'


@pytest.fixture
def machine(tmp_path):
    """The environment of a machine whose toolkit has an nvcc that only fails, first on PATH."""
    toolkit = link_toolkit(tmp_path / "cuda")
    (toolkit / "bin/nvcc").write_text("#!/bin/sh\necho 'the other nvcc ran' >&2\nexit 1\n")
    (toolkit / "bin/nvcc").chmod(0o755)
    env = bare_environment(CUDA_ROOT=toolkit, REEDCC_DATA_DIR=tmp_path / "my data")
    return {**env, "PATH": f"{toolkit}/bin:{env['PATH']}"}


@pytest.mark.parametrize(
    "folder", ["$CUDA_HOME", "$CUDA_PATH", "$CUDA_ROOT", '$(dirname "$(command -v nvcc)")/..']
)
def test_every_way_to_the_toolkit_leads_to_reedcc(machine, folder):
    script = f'cd "{folder}" && test -f include/cuda_runtime.h -a -d lib64 && bin/nvcc --version'
    assert reedcc("env", "sh", "-c", script, env=machine).stdout.startswith("reedcc ")


def test_reedccs_own_folder_does_not_come_before_the_users_programs(machine):
    """It may be another Python's environment."""
    path = reedcc("env", "printenv", "PATH", env=machine).stdout.strip().split(":")
    assert str(REEDCC.parent) not in path
    found = reedcc("env", "sh", "-c", "command -v reedcc", env=machine).stdout.strip()
    assert REEDCC.samefile(found)


def test_the_nvcc_of_a_toolkit_keeps_to_that_toolkit(machine, tmp_path):
    home = reedcc("env", "printenv", "CUDA_HOME", env=machine).stdout.strip()
    shown = run(f"{home}/bin/nvcc", "toolkit", "show", env={"CUDA_PATH": "/nowhere"}).stdout
    assert f'"root": "{tmp_path}/cuda"' in shown


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_nvidias_nvcc_is_stopped_where_a_build_names_its_path(tmp_path):
    (tmp_path / "a.cu").touch()
    command = ["env", shutil.which("nvcc"), "-M", "a.cu"]
    options = {"cwd": tmp_path, "env": {"REEDCC_DATA_DIR": tmp_path / "data"}}
    done = reedcc(*command, check=False, **options)
    assert done.returncode != 0 and "NVIDIA's nvcc ran under `reedcc env`" in done.stderr
    reedcc(*command, "-DREEDCC_ALLOW_NVCC", **options)
    assert "stop_nvidias" not in reedcc("env", "nvcc", "-M", "a.cu", **options).stdout


# As Kokkos does it: a script takes the place of the C++ compiler, in compiles and in links.
WRAPPED = """project(p CXX)
set_property(GLOBAL PROPERTY RULE_LAUNCH_COMPILE "sh ${CMAKE_SOURCE_DIR}/wrap.sh")
add_executable(app a.cpp)
set_property(TARGET app PROPERTY RULE_LAUNCH_LINK "sh ${CMAKE_SOURCE_DIR}/wrap.sh")
add_custom_target(ptx ALL COMMAND A=1 nvcc -x cu -ptx ${CMAKE_SOURCE_DIR}/a.cpp)
execute_process(COMMAND nvcc --version COMMAND_ERROR_IS_FATAL ANY)
"""
CONFIGURATIONS = [
    ("system", "Unix Makefiles", '"$0" env "$@" --toolchain own.cmake'),
    ("system", "Ninja", '"$0" env "$@"'),
    ("newest", "Ninja", 'eval "$("$0" env)" && "$@"'),
    ("newest", "Ninja", '"$0" env "$@" --toolchain own.cmake'),
    ("system", "Ninja", f'"$@" --toolchain "{TOOLCHAIN}" -DREEDCC_PROGRAM="$0"'),
    ("newest", "Unix Makefiles", 'eval "$("$0" env)" && "$@"'),
]


@pytest.mark.parametrize(("version", "generator", "script"), sample(CONFIGURATIONS, 2))
def test_a_tree_keeps_reedcc(machine, tmp_path, version, generator, script):
    wrapper = 'shift\nexec nvcc -forward-unknown-to-host-compiler -x cu "$@"\n'
    source = write_project(
        tmp_path / "s", WRAPPED, a_cpp=ONLY_REEDCC, wrap_sh=wrapper, own_cmake=""
    )
    build = tmp_path / "build"
    configure = [cmake(version), "-S", source, "-B", build, "-G", generator]
    run("sh", "-c", script, REEDCC, *configure, env=machine)
    run(cmake(version), build, env=machine)
    run("ninja" if generator == "Ninja" else "make", "-C", build, env=machine)
    run(build / "app")


@pytest.mark.parametrize("route", [f"-DCMAKE_CUDA_COMPILER={REEDCC}", f"--toolchain={TOOLCHAIN}"])
def test_the_nvcc_that_cmake_offers_a_project_is_reedcc(machine, tmp_path, route):
    lists = """project(p CUDA)
find_package(CUDAToolkit REQUIRED)
foreach(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}" "${CUDAToolkit_BIN_DIR}/nvcc")
  execute_process(COMMAND "${nvcc}" --version COMMAND_ERROR_IS_FATAL ANY)
endforeach()
"""
    source = write_project(tmp_path / "s", lists)
    program = f"-DREEDCC_PROGRAM={REEDCC}"
    done = run(cmake("system"), "-S", source, "-B", tmp_path / "b", route, program, env=machine)
    assert done.stdout.count("CUDA without nvcc") == 2
