import pytest
from harness import BUILD, run
from pass_tests import Tools


@pytest.fixture(scope="session")
def tools():
    return Tools(BUILD)


@pytest.fixture
def optimize(tools, tmp_path):
    """Runs passes on device IR, and returns what opt prints."""

    def run_passes(passes, code, *flags):
        module = tmp_path / "module.ll"
        module.write_text(f'target triple = "nvptx64-nvidia-cuda"\n{code}')
        return run(*tools.opt(), f"-passes={passes}", "-S", *flags, module, timeout=60).stdout

    return run_passes
