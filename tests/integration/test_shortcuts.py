"""Work that a compile puts off or leaves out is still done wherever a program needs it."""

import math
from pathlib import Path

import pytest
from harness import reedcc, run

CONSTANTS = """
#include <cstdio>
enum class Level : short { low = -3 };
template <int n> struct Number {
  static constexpr long value = -n;
  static constexpr Level level = Level::low;
  static constexpr bool odd = n % 2;
};
#if __cplusplus < 201703L
template <int n> constexpr long Number<n>::value;
template <int n> constexpr Level Number<n>::level;
template <int n> constexpr bool Number<n>::odd;
#endif
template <int n> constexpr int square = n * n;
static_assert(Number<1>::value + Number<2>::value + Number<3>::value + square<3> == 3, "");
static_assert(Number<1>::odd && !Number<2>::odd && Number<1>::level == Level::low, "");
template <class T> __attribute__((noinline)) long read(const T& value) { return long(value); }
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output(source, *flags):
    Path("a.cu").write_text(source)
    reedcc("a.cu", "-o", "program", *flags)
    return run("./program").stdout.split()


def symbols(source, *flags):
    Path("a.cu").write_text(source)
    reedcc("-c", "a.cu", *flags)
    return run("nm", "-C", "a.o").stdout


@pytest.mark.parametrize("standard", ["c++14", "c++17"])
def test_a_constant_whose_address_is_taken_later_has_its_value(standard):
    reads = "read(Number<2>::value), read(Number<1>::level), read(Number<1>::odd), read(square<3>)"
    source = CONSTANTS + f'int main() {{ printf("%ld %ld %ld %ld", {reads}); }}'
    assert output(source, "-std=" + standard) == ["-2", "-3", "1", "9"]


@pytest.mark.parametrize("standard", ["c++14", "c++17"])
@pytest.mark.parametrize("member", ["value", "odd"])
def test_a_discarded_choice_between_constants_links(member, standard):
    choice = f"count ? Number<1>::{member} : Number<2>::{member}"
    source = CONSTANTS + f'int main(int count, char**) {{ (void)(puts("ran"), {choice}); }}'
    assert output(source, "-std=" + standard) == ["ran"]


def test_only_an_explicit_instantiation_defines_an_unused_constant():
    listed = symbols(CONSTANTS + "template struct Number<3>;\n")
    assert "V Number<3>::value" in listed and "Number<2>::value" not in listed


def test_a_constant_of_an_extern_template_is_left_to_its_own_file():
    source = CONSTANTS + "extern template struct Number<3>;\n"
    assert "U Number<3>::value" in symbols(source + "auto* address = &Number<3>::value;\n")


def test_a_kernel_reads_a_constant_by_its_address():
    kernel = "__global__ void k(long* out, int i) { *out = *(i ? &Number<2>::value : out + 1); }"
    Path("a.cu").write_text(CONSTANTS + kernel)
    reedcc("-ptx", "-G", "a.cu")
    assert "_ZN6NumberILi2EE5valueE = -2;" in Path("a.ptx").read_text()


@pytest.mark.parametrize(
    "use",
    [
        "inline float zeta() { return std::riemann_zetaf(2); }",
        "inline float zeta() { auto* volatile call = std::riemann_zetaf; return call(2); }",
        "inline float zeta(float value = std::riemann_zetal(2)) { return value; }",
        "template <int = 0> float zeta() { return std::riemann_zetaf(2); }",
        "inline float zeta() { return std::riemann_zeta(2.0f); }",
        "struct Holder { float value = std::riemann_zetaf(2); };\n#define zeta() Holder().value",
    ],
)
@pytest.mark.parametrize("place", ["source", "precompiled header"])
def test_a_special_function_works_once_it_is_used(use, place):
    if place != "source":
        Path("use.h").write_text(f"#include <map>\n{use}\n")
        use = '#include "use.h"'
    main = 'int main() { printf("%f", zeta()); }'
    [value] = output(f"#include <cstdio>\n{use}\n{main}\n")
    assert float(value) == pytest.approx(math.pi**2 / 6, rel=1e-5)


def test_so_does_the_hypot_of_three_numbers():
    main = 'int main(int count, char**) { printf("%g", std::hypot(2.0 * count, 3.0, 6.0)); }'
    assert output(f"#include <cstdio>\n{main}\n") == ["7"]


def test_unused_special_functions_ask_for_no_instantiation():
    Path("a.cu").write_text("#include <cmath>\n")
    said = reedcc("cache", "explain", "-c", "a.cu").stdout
    assert "the CUDA runtime's headers" in said and "instantiations" not in said


def test_an_empty_device_link_makes_an_object_only_if_that_is_asked_for():
    symbols("int main() {}\n")
    reedcc("a.o", "-o", "program", "--keep")
    run("./program")
    assert Path("program_dlink.o").read_bytes() == b"!<arch>\n"
    reedcc("-dlink", "a.o", "-o", "linked.o")
    assert Path("linked.o").read_bytes().startswith(b"\x7fELF")
