"""Phases, inputs and messages of the real program."""

import re
import shutil

import pytest
from harness import BUILD, ROOT, reedcc, run

KERNEL = "__global__ void fill(int* values) { values[threadIdx.x] = 4242; }\n"
MAIN = '#include <cstdio>\nint main(int, char** words) { std::printf("ran %s", words[1]); }\n'
CLANG = BUILD / "libexec" / "reedcc" / "clang++"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.cu").write_text(KERNEL)
    (tmp_path / "main.cpp").write_text(MAIN)


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc")
def test_every_option_of_nvcc_is_in_the_table():
    theirs = re.findall(r"^(--[\w-]+).*?(?:\((-[\w-]+)\))? *$", run("nvcc", "-h").stdout, re.M)
    ours = reedcc("--help").stdout
    assert len(theirs) > 100
    for name, short in theirs:
        assert re.search(rf"^  {name}( .*)?{re.escape(f'({short})') if short else ''}$", ours, re.M)


def test_the_option_page_is_current():
    assert (ROOT / "docs/options.md").read_text() == reedcc("options").stdout


def test_device_phases_follow_on_from_each_other(tmp_path):
    reedcc("-ptx", "a.cu")
    assert "4242" in (tmp_path / "a.ptx").read_text()
    reedcc("-cubin", "a.ptx")
    assert (tmp_path / "a.cubin").read_bytes().startswith(b"\x7fELF")
    reedcc("-fatbin", "a.cubin")
    assert (tmp_path / "a.fatbin").read_bytes().startswith(b"\x50\xed\x55\xba")


def test_the_object_holds_the_fatbin_that_was_kept(tmp_path):
    reedcc("-c", "a.cu", "--keep")
    assert (tmp_path / "a.fatbin").read_bytes() in (tmp_path / "a.o").read_bytes()


def test_libraries_link_and_run(tmp_path):
    (tmp_path / "c.c").write_text("int plain(void) { int class = 1; return class; }\n")
    reedcc("-lib", "a.cu", "-o", "liba.a")
    reedcc("-lib", "c.c", "-o", "liba.a")
    assert run("ar", "t", "liba.a").stdout.split() == ["a.o", "c.o"]
    reedcc("-shared", "-Xcompiler", "-fPIC", "c.c", "-o", "libc1.so")
    done = reedcc("main.cpp", "liba.a", "-L.", "--run", "--run-args", "'two words'")
    assert done.stdout == "ran two words"


def test_device_link_reaches_into_archives(tmp_path):
    (tmp_path / "callee.cu").write_text("__device__ int callee() { return 1; }\n")
    (tmp_path / "caller.cu").write_text(
        "__device__ int callee();\n__global__ void caller(int* out) { *out = callee(); }\n"
    )
    reedcc("-dc", "callee.cu", "caller.cu")
    reedcc("-lib", "callee.o", "-o", "libcallee.a")
    assert "callee" in reedcc("-dlink", "caller.o", check=False).stderr
    reedcc("main.cpp", "caller.o", "-L.", "-lcallee")
    assert run("./a.out", "it").stdout == "ran it"


def test_dependencies_cover_both_sides(tmp_path):
    for name in ("on device.h", "on$host.h"):
        (tmp_path / name).touch()
    (tmp_path / "a.cu").write_text(
        '#ifdef __CUDA_ARCH__\n#include "on device.h"\n#else\n#include "on$host.h"\n#endif\n'
    )
    rule = reedcc("-MM", "a.cu").stdout
    assert rule == "a.o : a.cu \\\n    on\\ device.h \\\n    on$$host.h\n"
    reedcc("-MMD", "-c", "a.cu")
    assert (tmp_path / "a.d").read_text() == rule


def test_flags_come_from_files_and_the_environment(tmp_path):
    (tmp_path / "a.cu").write_text("A B C D\n")
    (tmp_path / "outer é").write_bytes(b"\xef\xbb\xbf-DB=2\r\n\r\n--options-file inner\r\n")
    (tmp_path / "inner").write_text('"-DC=3 + 3"')
    flags = {"NVCC_PREPEND_FLAGS": "-DA=1", "NVCC_APPEND_FLAGS": "-DD=4"}
    assert "1 2 3 + 3 4" in reedcc("-E", "a.cu", "@outer é", env=flags).stdout


def test_debug_flags_leave_line_tables():
    assert ".loc" in reedcc("-ptx", "-lineinfo", "a.cu", "-o", "-").stdout
    assert ".debug_info" in reedcc("-ptx", "-G", "a.cu", "-o", "-").stdout


@pytest.mark.parametrize("flags", [["-x", "cu"], ["-ccbin", "g++"]])
def test_coverage_files_lie_beside_the_object(flags, tmp_path):
    reedcc("-c", "main.cpp", "-Xcompiler", "--coverage", *flags)
    assert (tmp_path / "main.gcno").exists()
    assert bytes(tmp_path / "main.gcda") in (tmp_path / "main.o").read_bytes()


def test_names_with_blanks_commas_and_accents(tmp_path):
    (tmp_path / "x, é").mkdir()
    shutil.copy("a.cu", "x, é/b, 'é'.cu")
    environment = {"TMPDIR": tmp_path / "x, é"}
    reedcc("-dc", "x, é/b, 'é'.cu", "-odir", "x, é", env=environment)
    reedcc("x, é/b, 'é'.o", "main.cpp", env=environment)
    assert b"_Z4fillPi" in (tmp_path / "a.out").read_bytes()


@pytest.mark.parametrize("flags", [["-lineinfo"], ["-G"], ["-G", "-dopt=on"]])
def test_line_tables_of_files_with_accents(flags, tmp_path):
    (tmp_path / "ядро").mkdir()
    (tmp_path / "ядро/ü.h").write_text("__device__ inline int next(int ä) { return ä + 1; }\n")
    (tmp_path / "é.cu").write_text(
        '#include "ядро/ü.h"\n__global__ void put(int* größe) { *größe = next(*größe); }\n'
    )
    reedcc("-cubin", "é.cu", *flags)
    assert b".debug_line" in (tmp_path / "é.cubin").read_bytes()


def test_both_listing_options_give_values_for_gencode():
    values = reedcc("--list-gpu-arch", "--list-gpu-code").stdout.split()
    assert "arch=compute_90,code=sm_90" in values
    assert len(values) == len(reedcc("--list-gpu-code").stdout.split())


def test_ptxas_flags_are_recorded_for_the_jit(tmp_path):
    reedcc("-fatbin", "-arch=compute_80", "-Xptxas", "-dlcm=cg", "a.cu")
    assert b"-dlcm=cg" in (tmp_path / "a.fatbin").read_bytes()


def test_time_lists_each_job():
    assert "ptxas" in reedcc("-c", "a.cu", "--time", "-").stdout


def test_the_name_clang_plans_cuda_and_passes_the_rest_on():
    ptx = run(
        CLANG, "-x", "cuda", "a.cu", "--cuda-gpu-arch=sm_75", "--cuda-device-only", "-S", "-o-"
    )
    assert ".target sm_75" in ptx.stdout
    assert '"-cc1"' in run(CLANG, "-###", "-c", "main.cpp").stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["A.cu"], "there is a a.cu"),
        (["a.cu", "-arch=sm_13"], "sm_13 is unknown"),
        (["a.cu", "@loop"], "includes itself"),
        (["a.cu", "-o", "a.cu"], "overwrite an input"),
        (["a.cu", "-o", "main.cpp"], "overwrite a source"),
        (["a.cu", "-o", "no/folder"], "does not exist"),
    ],
)
def test_bad_input_gets_a_cause_and_a_fix(flags, message, tmp_path):
    (tmp_path / "loop").write_text("-optf ./loop")
    done = reedcc(*flags, check=False)
    assert done.returncode == 1 and message in done.stderr and "fix: " in done.stderr
    assert (tmp_path / "a.cu").read_text() == KERNEL


@pytest.mark.parametrize(
    "source",
    [
        "void f();\nint main() { f<<<1, 1>>>(); }\n",
        "#include <thrust/device_vector.h>\nint main() { thrust::device_vector<int> v(4); }\n",
    ],
)
def test_device_code_in_a_cpp_file_gets_a_hint(source, tmp_path):
    (tmp_path / "main.cpp").write_text(source)
    assert "-x cu" in reedcc("main.cpp", check=False).stderr


def test_an_error_is_printed_once(tmp_path):
    (tmp_path / "a.cu").write_text("int x = undeclared;\n")
    assert reedcc("-c", "a.cu", check=False).stderr.count("error:") == 1
