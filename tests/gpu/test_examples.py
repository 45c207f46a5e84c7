import pytest
from examples import EXAMPLES, build_example
from harness import needs_gpu, run

pytestmark = needs_gpu


@pytest.mark.parametrize("name", EXAMPLES)
def test_example_gives_the_right_answer(name, tmp_path):
    assert "right" in run(build_example(name, tmp_path, "-arch=native")).stdout


def test_program_for_an_older_gpu_runs_through_its_ptx(tmp_path):
    assert "right" in run(build_example("saxpy", tmp_path, "-arch=sm_75")).stdout
