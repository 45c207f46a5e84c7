"""A real clangd, on the exported compile_commands.json and .clangd."""

import pytest
from harness import full_only, reedcc
from ide.clangd import Clangd
from ide.support import TEMPLATES, WINDOWS, new_project, write


def diagnostics(folder):
    """Headers come first, when clangd knows no source that includes them."""
    names = [path.name for kind in ("cuh", "h", "cu", "cpp") for path in folder.glob(f"*.{kind}")]
    assert names
    with Clangd(folder) as editor:
        return {name: found for name in names if (found := editor.show(name))}


@pytest.mark.parametrize("template", TEMPLATES)
def test_templates_show_nothing(tmp_path, template):
    assert diagnostics(new_project(tmp_path, template)) == {}


@pytest.mark.parametrize(
    "template", ["kernel", *(pytest.param(name, marks=full_only) for name in TEMPLATES[1:])]
)
def test_templates_for_windows_show_nothing(tmp_path, template):
    reedcc("new", tmp_path, "--template", template, "--target", WINDOWS)
    assert diagnostics(tmp_path) == {}


def test_editing_a_kernel(tmp_path):
    folder = new_project(tmp_path, "kernel")
    text = (folder / "main.cu").read_text()
    with Clangd(folder) as editor:
        editor.show("main.cu")
        assert editor.definition("main.cu", "= sumOverBl") == "sum.cuh"
        assert editor.definition("main.cu", "CHECK(cudaMemse") == "cuda_runtime_api.h"
        assert editor.completions("main.cu", "blockIdx.") >= {"x", "y", "z"}
        assert "atomicAdd" in editor.completions("main.cu", "0) atomicA")

        for wrong, message in [
            ("atomicAdd(total, blockTotl);", "undeclared identifier 'blockTotl'"),
            ('checkStatus(cudaSuccess, "", "", 0);', "__host__ function"),
        ]:
            changed = text.replace("atomicAdd(total, blockTotal);", wrong)
            line, said = editor.show("main.cu", changed)[0]
            assert line.endswith(wrong) and message in said


def test_header_beside_plain_cxx_is_read_as_cuda_with_the_projects_flags(tmp_path):
    files = {
        "solver.cpp": "",
        "solver.cuh": "#pragma once\n#include <cuda_fp16.h>\n#include <complex>\n"
        "#include <deep.h>\n"
        "__global__ void solve(__half* out) { out[threadIdx.x] = __float2half(DEEP + FLAG); }\n",
        "include/deep.h": "#define DEEP 1\n",
    }
    write(tmp_path, files)
    reedcc("export", "compile-commands", "solver.cpp", "-Iinclude", "-DFLAG=2", cwd=tmp_path)
    assert diagnostics(tmp_path) == {}


def test_common_constructs_of_the_plugin_show_nothing(tmp_path):
    source = """
struct Point { int x = 0; };
extern __shared__ float tile[32];
template <class Layout> __global__ void kernel(int* out) {
  __shared__ Point point;
  typename Layout::Tile<2> part;
  *out = point.x + int(tile[0]) + part.size;
}
"""
    reedcc("export", "compile-commands", "a.cu", cwd=write(tmp_path, {"a.cu": source}))
    assert diagnostics(tmp_path) == {}
