"""Templates in host code get the symbols that g++ gives them."""

import pytest
from harness import BUILD, reedcc, run

DECLARATIONS = """
#include <type_traits>
#include <utility>
namespace lib {
template <class T> struct Traits { static constexpr int size = 2; using Inner = std::true_type; };
template <int N> struct Row {};
template <class T> using IfReal = std::enable_if_t<std::is_floating_point<T>::value, int>;

template <class T> typename std::enable_if<std::is_floating_point<T>::value, T>::type half(T) BODY
template <class T> std::enable_if_t<std::is_integral_v<T> && !std::is_const<T>::value, T>
odd(T) BODY
template <class T> IfReal<T> aliased(T, const T*) BODY
template <class T> int sized(T, Row<Traits<T>::size + lib::Traits<T*>::size>) BODY
template <class T> std::enable_if_t<Traits<T>::Inner::value, int> nested(T) BODY
template <class T> decltype(std::declval<T>() + 1) summed(T) BODY
template <class T, std::enable_if_t<std::is_signed<T>::value, int> = 0> int defaulted(T) BODY
struct Box {
  template <class T> Box(T, IfReal<T>) EMPTY
};
}
"""
DEFINITIONS = f"""#define BODY {{ static int calls; return ++calls; }}
#define EMPTY {{}}
{DECLARATIONS}
template float lib::half(float);
template int lib::odd(int);
template int lib::aliased(double, const double*);
template int lib::sized(int, Row<4>);
template int lib::nested(int);
template int lib::summed(int);
template int lib::defaulted(int);
template lib::Box::Box(float, int);
"""
CALLS = f"""#define BODY ;
#define EMPTY ;
{DECLARATIONS}
int main() {{
  using namespace lib;
  Box(1.f, 0);
  return half(1.f) + odd(1) + aliased<double>(1, nullptr) + sized(1, {{}}) + nested(1) + summed(1) +
         defaulted(1) != 7;
}}
"""
CLANG = BUILD / "libexec" / "reedcc" / "clang++"


def compile_with(compiler, name, text, folder):
    source = name + (".cu" if compiler == "cuda" else ".cpp")
    (folder / source).write_text(text)
    if compiler in ("cuda", "c++"):
        reedcc("-c", source, cwd=folder)
    else:
        flags = ["-fclang-abi-compat=17"] * (compiler == CLANG)
        run(compiler, "-std=c++17", *flags, "-c", source, cwd=folder)
    return f"{name}.o"


@pytest.mark.parametrize(
    ("definer", "caller"),
    [("cuda", "g++"), ("g++", "cuda"), ("c++", "cuda"), ("cuda", "c++"), ("cuda", CLANG)],
    ids=["to-gcc", "from-gcc", "from-own-c++", "to-own-c++", "to-clang"],
)
def test_instances_link(definer, caller, tmp_path):
    objects = [
        compile_with(definer, "definitions", DEFINITIONS, tmp_path),
        compile_with(caller, "calls", CALLS, tmp_path),
    ]
    reedcc(*objects, "-o", "app", cwd=tmp_path)
    run(tmp_path / "app")


def test_static_locals_are_shared_with_gcc(tmp_path):
    def symbols(compiler):
        listed = run("nm", compile_with(compiler, "a", DEFINITIONS, tmp_path), cwd=tmp_path).stdout
        return {word for word in listed.split() if word.endswith("5calls")}

    wanted = symbols("g++")
    assert len(wanted) == 7 and symbols("cuda") == wanted
