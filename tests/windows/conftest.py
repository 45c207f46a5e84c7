import fcntl
import json
import shutil

import pytest
from harness import BUILD, ROOT, reedcc, run
from windows.support import TARGET, wine_settings


@pytest.fixture(scope="session")
def linux_toolkit():
    """The environment of a machine that has no Windows toolkit."""
    shown = reedcc("toolkit", "show").stdout
    root = json.loads(shown)["root"]
    return {"REEDCC_DATA_DIR": BUILD / "test-data", "CUDA_PATH": root}


@pytest.fixture(scope="session")
def windows_toolkit():
    """The environment of a machine that has NVIDIA's Windows wheels, less the large libraries."""
    environment = {"REEDCC_DATA_DIR": ROOT / ".deps" / "windows-data"}
    reedcc("toolkit", "install", TARGET, env=environment)
    return environment


@pytest.fixture(scope="session")
def wine():
    """Runs a Windows program. Wine has no NVIDIA driver, and none of MinGW's DLLs."""
    if not shutil.which("wine"):
        pytest.skip("no Wine")
    prefix = BUILD / "wine-prefix"
    environment = wine_settings(prefix)
    with open(BUILD / "wine-prefix.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "system.reg").exists():
            run("wine", "wineboot", "--init", env=environment)
            run("wineserver", "--wait", env=environment)

    def start(*command, env=None, **options):
        return run("wine", *command, env=environment | (env or {}), check=False, **options)

    return start
