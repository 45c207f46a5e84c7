"""The comparison of host and device layouts that every compilation makes."""

import re

import pytest
from harness import reedcc

PARTICLE = """\
struct Particle {
  float x;
#ifdef __CUDA_ARCH__
  int debug;
#endif
  double y;
};
"""


def compile_source(folder, source, *flags, **options):
    (folder / "a.cu").write_text(source)
    return reedcc("-c", "a.cu", *flags, cwd=folder, check=False, **options)


def headlines(done, severity):
    return re.findall(rf"^\S+:\d+: {severity}: .*", done.stderr, re.MULTILINE)


def test_a_differing_parameter_stops_the_build_and_shows_both_layouts(tmp_path):
    done = compile_source(tmp_path, PARTICLE + "__global__ void step(int, Particle p) {}\n")
    assert done.returncode == 1
    assert not (tmp_path / "a.o").exists()
    assert "a.cu:8: error: the layout of parameter 2 (p) of kernel step differs" in done.stderr
    assert "> int debug absent offset 4, size 4" in " ".join(done.stderr.split())
    assert "first difference: debug at a.cu:4" in done.stderr
    assert "--layout-mismatch=warning" in done.stderr


@pytest.mark.parametrize(
    ("flags", "warnings"),
    [(["--layout-mismatch=warning"], 1), (["--layout-mismatch=ignore"], 0)],
)
def test_the_error_can_be_lowered(tmp_path, flags, warnings):
    done = compile_source(tmp_path, PARTICLE + "__global__ void step(Particle) {}\n", *flags)
    assert done.returncode == 0
    assert (tmp_path / "a.o").exists()
    assert len(headlines(done, "warning")) == warnings


ON_EACH_SIDE = """\
#ifdef __CUDA_ARCH__
#define PICK(host, device) device
#else
#define PICK(host, device) host
#endif
template <class F> __global__ void apply(F) {}
template <class F> struct Wrapped { int n; F f; };
"""


def test_every_kind_of_difference_is_found(tmp_path):
    source = """
struct Swapped { int PICK(a, b); int PICK(b, a); };
struct Reread { PICK(int, float) value; };
struct Bits { unsigned a : PICK(3, 4), b : 1; };
struct alignas(PICK(4, 16)) Aligned { int a[4]; };
struct Derived : Swapped { char c; };
struct Wide { PICK(double, long double) value; };
using Real = PICK(double, float);
__global__ void swapped(Swapped) {}
namespace inner { extern "C" __global__ void reread(Reread) {} }
static __global__ void bits(Bits) {}
__global__ void real(Real) {}
__global__ void wide(Wide) {}
__constant__ Aligned constant;
__managed__ Derived managed;
__device__ int lengths[PICK(2, 3)];
template <class T> __device__ T perType;
__global__ void useVariable() { perType<Bits>.b = 1; }
void launch(int a, int b) {
  Bits bits;
  cudaMemcpyToSymbol(perType<Bits>, &bits, sizeof bits);
  apply<<<1, 1>>>(Wrapped<Reread>());
  apply<<<1, 1>>>([=] __device__ { return PICK(a, b); });
}
"""
    found = "\n".join(headlines(compile_source(tmp_path, ON_EACH_SIDE + source), "error"))
    for kernel in ["swapped", "inner::reread", "bits", "real", "wide", "apply<Wrapped<Reread>>"]:
        assert f"of kernel {kernel} differs" in found
    assert "of kernel apply<(lambda at a.cu:" in found
    for variable in ["constant", "managed", "lengths", "perType<Bits>"]:
        assert f"device variable {variable} differs" in found


def test_differences_that_no_data_crosses_are_left_alone(tmp_path):
    source = """
struct Renamed { PICK(unsigned, int) PICK(bits, value); };
struct Handle { PICK(unsigned long long, void*) value; };
union Views { int whole; PICK(, short halves[2];) };
struct OnlyInside { long double value; PICK(, int more;) };
__device__ void helper(OnlyInside) {}
__global__ void kernel(Renamed, Handle, Views) { __shared__ OnlyInside shared; helper(shared); }
constexpr OnlyInside constant = {};
void launch(int a, int onlyOnHost) {
  auto longerOnHost = [=] __host__ __device__ { return a + PICK(onlyOnHost, 0); };
  apply<<<1, 1>>>(longerOnHost);
  apply<<<1, 1>>>(Wrapped<decltype(longerOnHost)>{1, longerOnHost});
}
template <class T> void launchWith(T value) { apply<<<1, 1>>>([=] __device__ { return value; }); }
void launchTwice() { launchWith('a'); launchWith(2.0); }
"""
    done = compile_source(tmp_path, ON_EACH_SIDE + source)
    assert done.returncode == 0
    assert "differs" not in done.stderr


def test_a_differing_pointee_is_a_warning(tmp_path):
    source = PARTICLE + "struct View { Particle* all; };\n__global__ void step(View) {}\n"
    done = compile_source(tmp_path, source)
    assert done.returncode == 0
    assert "warning: parameter 1 of kernel step points to Particle" in done.stderr


def test_each_architecture_is_compared(tmp_path):
    source = PARTICLE.replace("ifdef __CUDA_ARCH__", "if __CUDA_ARCH__ == 800")
    codes = [f"-gencode=arch=compute_{number},code=sm_{number}" for number in (80, 90)]
    done = compile_source(tmp_path, source + "__device__ Particle one;\n", *codes)
    assert done.returncode == 1
    assert "between host and device compute_80" in done.stderr


def test_the_header_cache_changes_nothing(tmp_path):
    (tmp_path / "particle.h").write_text(
        "#include <map>\n"  # Makes the header heavy enough to be cached.
        + PARTICLE
        + "static __global__ void unused(Particle) {}\n"
        + "static __device__ Particle one;\n"
        + "template <class T> __global__ void generic(T) {}\n"
        + "inline void launch() { generic<<<1, 1>>>(Particle()); }\n"
    )
    source = '#include "particle.h"\n__global__ void own(Particle) {}\n'
    plain = compile_source(tmp_path, source, env={"REEDCC_NO_CACHE": 1})
    assert len(headlines(plain, "error")) == 4
    for _ in range(2):
        cached = compile_source(tmp_path, source, "-Xcompiler", "-v")
        assert cached.stderr.endswith(plain.stderr)
    assert "reedcc_use_layers" in cached.stderr


def test_an_array_that_nvcc_would_not_pack_is_pointed_out(tmp_path):
    source = """struct Constructed { Constructed(); int a; };
struct __attribute__((packed)) Packed {
  Constructed differs[2];
  Constructed stated[2] __attribute__((packed));
  alignas(int) Constructed aligned[2];
  Constructed single;
  int plain[2];
};
"""
    (warning,) = headlines(compile_source(tmp_path, source), "warning")
    assert warning.startswith("a.cu:3:15: warning: 'differs' is packed here, but nvcc")
