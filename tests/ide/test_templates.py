"""reedcc new: every template builds as it stands."""

import itertools

import pytest
from harness import full_only, reedcc, run
from ide.support import TEMPLATES, build_template, make, new_project, write

# Each pair of tool and system at least once. Thrust is slow, and clangd's tests read it.
DEFAULT = {
    ("kernel", "cmake", "linux"),
    ("cufft", "make", "linux"),
    ("library", "make", "windows"),
    ("ptx", "make", "linux"),
    ("nvrtc", "cmake", "windows"),
}
BUILDS = [
    pytest.param(*build, marks=() if build in DEFAULT else full_only)
    for build in itertools.product(TEMPLATES, ["make", "cmake"], ["linux", "windows"])
]


@pytest.mark.parametrize(("template", "tool", "system"), BUILDS)
def test_template_builds(tmp_path, template, tool, system):
    folder = new_project(tmp_path, template)
    program = build_template(folder, tool, system)
    assert program.read_bytes().startswith(b"MZ" if system == "windows" else b"\x7fELF")
    if (tool, system) == ("make", "linux"):
        make(folder, "--question", "app")


def test_torch_template_names_its_module_after_the_folder(tmp_path):
    done = reedcc("new", tmp_path / "3d ops", "--template", "torch")
    assert "reedcc env python setup.py" in done.stdout
    assert 'name="n3d_ops_cuda"' in (tmp_path / "3d ops/setup.py").read_text()
    assert "import n3d_ops_cuda" in (tmp_path / "3d ops/check.py").read_text()
    assert (
        "already has" in reedcc("new", tmp_path / "3d ops", "--template=torch", check=False).stderr
    )


def test_new_project_has_every_export(tmp_path):
    folder = new_project(tmp_path, "kernel")
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*")}
    assert names >= {
        "CMakeLists.txt",
        "Makefile",
        "my_kernel___.dev",
        ".vscode/tasks.json",
        ".vscode/launch.json",
        ".clangd",
        "compile_commands.json",
    }


def test_program_without_a_gpu_says_why_it_fails(tmp_path):
    folder = new_project(tmp_path, "kernel")
    make(folder)
    done = run(folder / "app", env={"CUDA_VISIBLE_DEVICES": "-1"}, check=False)
    assert done.returncode == 1 and "reedcc doctor" in done.stderr


def test_new_replaces_no_file(tmp_path):
    write(tmp_path, {"main.cu": "mine"})
    done = reedcc("new", tmp_path, check=False)
    assert done.returncode == 1 and "already has main.cu" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["main.cu"]


def test_new_fills_a_fresh_repository(tmp_path):
    write(tmp_path, {".gitignore": "mine", "README.md": "mine"})
    reedcc("new", ".", cwd=tmp_path)
    assert (tmp_path / ".gitignore").read_text() == "mine" and (tmp_path / "main.cu").exists()


@pytest.mark.parametrize(
    ("arguments", "env", "message"),
    [
        (["--template", "cublas"], {}, "nvrtc"),
        (["--target", "x86_64-pc-windows-msvc"], {}, "cannot build for"),
        ([], {"CUDA_PATH": "/no/toolkit"}, "CUDA_PATH names /no/toolkit"),
    ],
)
def test_failed_new_leaves_nothing(tmp_path, arguments, env, message):
    done = reedcc("new", tmp_path / "project", *arguments, env=env, check=False)
    assert done.returncode != 0 and message in done.stderr
    assert not list(tmp_path.iterdir())
