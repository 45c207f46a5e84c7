"""Objects have the symbols that nvcc's have, so that the two compilers' objects link."""

import shutil

import pytest
from harness import REEDCC, ROOT, reedcc, run

LANGUAGE = ROOT / "tests" / "cases" / "language"


def symbols(path):
    return set(run("nm", "--extern-only", "--format=just-symbols", path).stdout.split())


def test_stub_has_the_kernels_name(tmp_path):
    (tmp_path / "kernels.cu").write_text(
        'extern "C" __global__ void plain() {}\n'
        "namespace v2 { template <class T> __global__ void fill(T*) {} }\n"
        "template __global__ void v2::fill(int*);\n"
    )
    reedcc("-arch=sm_90", "-c", "kernels.cu", cwd=tmp_path)
    assert {"plain", "_ZN2v24fillIiEEvPT_"} <= symbols(tmp_path / "kernels.o")


@pytest.mark.parametrize("local", ["true", "false"])
def test_template_stub_is_local_on_request(local, tmp_path):
    (tmp_path / "use.cu").write_text(
        "template <class T> __global__ void fill(T*) {}\nvoid use(int* p) { fill<<<1, 1>>>(p); }\n"
    )
    reedcc("-arch=sm_90", f"-static-global-template-stub={local}", "-c", "use.cu", cwd=tmp_path)
    assert ("_Z4fillIiEvPT_" in symbols(tmp_path / "use.o")) == (local == "false")


def test_per_thread_macro_reaches_launches(tmp_path):
    (tmp_path / "kernel.cu").write_text("__global__ void kernel() {}\n")
    reedcc("-arch=sm_90", "-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-c", "kernel.cu", cwd=tmp_path)
    launches = {name for name in symbols(tmp_path / "kernel.o") if "LaunchKernel" in name}
    assert launches == {"cudaLaunchKernel_ptsz"}


def test_one_source_links_twice_as_relocatable_code(tmp_path):
    (tmp_path / "part.cu").write_text("__global__ void NAME() {}\n")
    for name in ("first", "second"):
        reedcc("-arch=sm_90", "-dc", f"-DNAME={name}", "part.cu", "-o", f"{name}.o", cwd=tmp_path)
    (tmp_path / "main.cpp").write_text("int main() {}\n")
    reedcc("-arch=sm_90", "first.o", "second.o", "main.cpp", cwd=tmp_path)


def test_unused_device_function_is_kept_only_on_request(tmp_path):
    (tmp_path / "spare.cu").write_text("__device__ int spareFunction() { return 1; }\n")
    for flags, kept in (([], False), (["--keep-device-functions"], True)):
        reedcc("-arch=sm_90", *flags, "-ptx", "spare.cu", cwd=tmp_path)
        assert ("spareFunction" in (tmp_path / "spare.ptx").read_text()) == kept


def test_host_copy_of_const_device_table_has_its_values(tmp_path):
    (tmp_path / "table.cu").write_text(
        "__device__ constexpr int table[] = {10, 20};\n"
        "int main(int count, char**) { return table[count]; }\n"
    )
    reedcc("-arch=sm_90", "table.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out", check=False).returncode == 20


@pytest.mark.skipif(not shutil.which("nvcc"), reason="no nvcc to link with")
@pytest.mark.parametrize("caller, callee", [("nvcc", REEDCC), (REEDCC, "nvcc")], ids=["in", "out"])
def test_relocatable_objects_mix_with_nvccs(caller, callee, tmp_path):
    run(caller, "-arch=sm_90", "-dc", LANGUAGE / "across_files.cu", cwd=tmp_path)
    run(callee, "-arch=sm_90", "-dc", LANGUAGE / "parts" / "other_file.cu", cwd=tmp_path)
    run(caller, "-arch=sm_90", "across_files.o", "other_file.o", "-lcudadevrt", cwd=tmp_path)


@pytest.mark.parametrize(
    "definition",
    [
        "extern __device__ const int table[2] = {1, 2};",
        "extern __device__ int table[2] = {1, 2};",
        "extern __constant__ int table[2] = {1, 2};",
        'extern "C" __device__ int table[2] = {1, 2};',
    ],
)
def test_a_definition_that_says_extern_is_registered(definition, tmp_path):
    (tmp_path / "table.cu").write_text(definition + "\n")
    reedcc("-arch=sm_90", "-c", "table.cu", cwd=tmp_path)
    assert "__cudaRegisterVar" in symbols(tmp_path / "table.o")
