"""Objects from other compilers, their flags, and OpenMP. The programs here need no GPU."""

import os
import shutil

import pytest
from builds.support import SOURCES, configure, toolkit, write_project
from harness import full_only, reedcc, run

MAIN = """#include <string>
std::string compiler();
extern "C" int fromC(void);
__global__ void kernel() {}
int main() { printf("%s %d\\n", compiler().c_str(), fromC()); }
"""
NAMER = """#include <string>
std::string compiler() {
#if defined(__INTEL_LLVM_COMPILER)
  return "icx";
#elif defined(__clang__)
  return "clang";
#else
  return "gcc";
#endif
}
"""
ICX = os.environ.get("REEDCC_TEST_ICX") or shutil.which("icx")
needs_icx = pytest.mark.skipif(not ICX, reason="no icx on PATH or in REEDCC_TEST_ICX")


def commands(tmp_path, *flags):
    (tmp_path / "a.cu").touch()
    lines = reedcc("--dryrun", "-c", "a.cu", *flags, cwd=tmp_path).stderr.splitlines()
    host, device = (
        next(line.split() for line in lines if f"--cuda-{side}-only" in line)
        for side in ("host", "device")
    )
    return host, device, "\n".join(line for line in lines if line.startswith("reedcc: note"))


@pytest.mark.parametrize(
    "flags, name",
    [
        ([], "clang"),
        (["-ccbin", "gcc", "-O2", "-Xcompiler", "-flto=auto,-fno-gnu-unique"], "gcc"),
        pytest.param(["-ccbin", ICX], "icx", marks=needs_icx),
    ],
)
def test_ccbin_compiles_c_and_cpp_and_links(tmp_path, flags, name):
    (tmp_path / "main.cu").write_text("#include <cstdio>\n" + MAIN)
    (tmp_path / "namer.cpp").write_text(NAMER)
    (tmp_path / "plain.c").write_text("int fromC(void) { int class = 4; return class; }\n")
    reedcc(*flags, "main.cu", "namer.cpp", "plain.c", "-o", "app", cwd=tmp_path)
    assert run(tmp_path / "app").stdout == f"{name} 4\n"


def test_gccs_own_flags_do_not_fail_a_strict_build(tmp_path):
    (tmp_path / "a.cu").write_text("class Quiet { int unused; };\n")
    silent = ["-Wno-maybe-uninitialized", "-Wlogical-op", "-fconcepts"]
    own = ["-fno-tree-pre", "-finline-limit=9", "-flto"]
    flags = ",".join(["-Wall", "-Werror", "-fmax-errors=3", "-fno-common", *silent, *own])
    said = reedcc("-c", "a.cu", "-Xcompiler", flags, cwd=tmp_path).stderr
    assert said == f"reedcc: note: dropped {' '.join(own)} for the code that clang compiles\n"
    assert (tmp_path / "a.o").read_bytes().startswith(b"\x7fELF")
    (tmp_path / "a.cu").write_text("int f() { int unused; return 0; }\n")
    done = reedcc("-c", "a.cu", "-Xcompiler", flags, cwd=tmp_path, check=False)
    assert done.returncode == 1 and "unused variable" in done.stderr


def test_a_flag_that_changes_results_is_refused(tmp_path):
    (tmp_path / "a.cu").touch()
    flag = "-fsingle-precision-constant"
    done = reedcc("-c", "a.cu", "-Xcompiler", flag, cwd=tmp_path, check=False)
    assert done.returncode == 1 and flag in done.stderr


def test_msvcs_flags_are_translated_or_dropped(tmp_path):
    given = "/EHsc /W3 /MD /O2 /DONE=1 /D TWO /I inc -bigobj /GR- /wd4819 -MT"
    host, device, notes = commands(tmp_path, "-Xcompiler", given)
    assert {"-O2", "-DONE=1", "-DTWO", "-Iinc", "-fno-rtti"} <= set(host)
    assert {"-DONE=1", "-DTWO", "-Iinc"} <= set(device) and "-O2" not in device
    assert "/EHsc /W3 /MD -bigobj /wd4819 -MT" in notes
    assert not {"/EHsc", "-bigobj", "-MT"} & set(host)


def test_a_path_behind_xcompiler_is_no_msvc_flag(tmp_path):
    host, _, notes = commands(tmp_path, "-Xcompiler", "-isystem,/Include,/Data/libx.a")
    assert {"/Include", "/Data/libx.a"} <= set(host) and not notes


@pytest.mark.parametrize("level", ["-O2", pytest.param("-O0", marks=full_only)])
def test_openmp_shares_gccs_runtime(tmp_path, level):
    run("g++", "-fopenmp", "-c", SOURCES / "openmp_peer.cpp", cwd=tmp_path)
    reedcc(level, "-Xcompiler", "-fopenmp", "-c", SOURCES / "openmp.cu", cwd=tmp_path)
    objects = ["openmp.o", "openmp_peer.o"]
    runtime = [f"-L{toolkit()}/lib", "-lcudart_static"]
    run("g++", "-fopenmp", *objects, *runtime, "-o", "by-gcc", cwd=tmp_path)
    reedcc("-Xcompiler", "-fopenmp", *objects, "-o", "by-reedcc", cwd=tmp_path)
    for program in ("by-gcc", "by-reedcc"):
        assert "libomp" not in run("readelf", "-d", tmp_path / program).stdout
        env = {"OMP_SCHEDULE": "dynamic,2", "OMP_WAIT_POLICY": "passive"}
        run(tmp_path / program, env=env, timeout=60)


def test_openmp_in_c_and_in_files_that_do_not_use_it(tmp_path):
    (tmp_path / "team.c").write_text(
        "#include <omp.h>\nint main(void) {\nint sum = 0;\n"
        "#pragma omp parallel num_threads(3) reduction(+ : sum)\n"
        "sum += omp_get_thread_num();\nreturn sum != 3;\n}\n"
    )
    reedcc("-Xcompiler=-fopenmp", "team.c", "-o", "team", cwd=tmp_path)
    run(tmp_path / "team")
    (tmp_path / "plain.cpp").write_text("int main() {}\n")
    reedcc("-Xcompiler=-fopenmp", "-c", "plain.cpp", cwd=tmp_path)
    assert "omp" not in run("nm", tmp_path / "plain.o").stdout.lower()


def test_openmp_beyond_the_bridge_is_refused(tmp_path):
    (tmp_path / "a.cpp").write_text("void g();\nvoid f() {\n#pragma omp teams\ng();\n}\n")
    done = reedcc("-O2", "-Xcompiler=-fopenmp", "-c", "a.cpp", cwd=tmp_path, check=False)
    assert done.returncode == 1 and "'teams' is not supported" in done.stderr


def test_questions_behind_xcompiler_reach_the_host_compiler():
    assert "clang version 22" in reedcc(".c", "-Xcompiler", "--version").stdout
    asked = reedcc(".c", "-ccbin", "g++", "-Xcompiler", "-dumpfullversion -dumpversion").stdout
    assert asked == run("g++", "-dumpfullversion").stdout


@pytest.mark.parametrize("named", [["-DCMAKE_CUDA_HOST_COMPILER=g++"], []])
def test_cmake_reports_the_host_compiler_that_links(tmp_path, named):
    identity = "${CMAKE_CUDA_HOST_COMPILER_ID} ${CMAKE_CUDA_HOST_COMPILER_VERSION}"
    lists = f'project(p CUDA)\nmessage("<{identity}>")\n'
    done = configure(write_project(tmp_path / "s", lists), tmp_path / "b", *named, version="newest")
    assert f"<GNU {run('g++', '-dumpfullversion').stdout.strip()}>" in done.stderr


@pytest.mark.parametrize(
    ("flag", "fix"),
    [
        ("-finput-charset=utf8", None),
        ("-fexec-charset=UTF-8", None),
        ("-finput-charset=GBK", "iconv -f GBK -t UTF-8"),
        ("-fexec-charset=latin1", "convert the text at run time"),
    ],
)
def test_a_character_set_works_or_is_refused_with_the_fix(tmp_path, flag, fix):
    (tmp_path / "a.cu").write_text('static_assert(sizeof("é") == 3);\n')
    done = reedcc("-c", "a.cu", "-Xcompiler", flag, cwd=tmp_path, check=not fix)
    assert fix in done.stderr if fix else not done.stderr
