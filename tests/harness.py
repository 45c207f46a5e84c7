"""What the tests of the built program share."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("REEDCC_BUILD_DIR", ROOT / "build"))
REEDCC = BUILD / "bin" / "reedcc"
FULL = os.environ.get("REEDCC_TEST_FULL") == "1"

needs_gpu = pytest.mark.skipif(not Path("/dev/nvidiactl").exists(), reason="no GPU")
full_only = pytest.mark.skipif(not FULL, reason="runs under scripts/test --full")


def run(*command, cwd=None, env=None, check=True, timeout=900):
    """Runs a command with `env` added to the environment; None removes a variable."""
    merged = {**os.environ, **(env or {})}
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={name: str(value) for name, value in merged.items() if value is not None},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
    )
    if check:
        assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done


def reedcc(*arguments, **options):
    return run(REEDCC, *arguments, **options)


def sample(items, step):
    """Every item under `scripts/test --full`, and else a fixed sample."""
    return list(items) if FULL else list(items)[::step]
