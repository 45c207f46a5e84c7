"""Signed overflow in host code gives GCC's usual result, unless the user asks to have it caught."""

import pytest
from harness import reedcc, run

SQUARES = """
#include <vector>
int main(int count, char**) {
  const int n = 100000 * count;
  std::vector<int> squares(n);
  for (int i = 0; i < n; i++) squares[i] = unsigned(i) * i;
  asm volatile("" : : "r"(squares.data()) : "memory");
  for (int i = 0; i < n; i++)
    if (squares[i] != i * i) return 1;
}
"""


def status(folder, source, *flags):
    (folder / source).write_text(SQUARES)
    reedcc("-O3", source, *flags, "-o", "squares", cwd=folder)
    return run(folder / "squares", check=False).returncode


@pytest.mark.parametrize(("source", "flags"), [("a.cu", []), ("a.cpp", ["-ccbin", "clang++-22"])])
def test_a_product_wraps(source, flags, tmp_path):
    assert status(tmp_path, source, *flags) == 0


def test_a_sanitizer_still_catches_it(tmp_path):
    assert status(tmp_path, "a.cu", "-Xcompiler=-fsanitize=undefined,-fsanitize-trap=all") < 0
