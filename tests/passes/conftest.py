import pytest
from harness import BUILD
from pass_tests import Tools


@pytest.fixture(scope="session")
def tools():
    return Tools(BUILD)
