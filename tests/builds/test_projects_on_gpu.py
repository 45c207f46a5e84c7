import pytest
from builds.support import PROJECTS, build_project, toolkit
from harness import needs_gpu, run


@needs_gpu
@pytest.mark.parametrize("name", sorted(f.name for f in PROJECTS.iterdir() if f.is_dir()))
def test_program_gives_the_right_answer(tmp_path, name):
    build_project(name, tmp_path / "build")
    run(tmp_path / "build" / "app", env={"LD_LIBRARY_PATH": toolkit() / "lib"})
