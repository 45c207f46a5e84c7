"""reedcc toolkit. Most tests add one small library to a toolkit that is only a manifest."""

import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from examples import build_example
from harness import REEDCC, ROOT, full_only, reedcc, run

WINDOWS = "--target=x86_64-w64-mingw32"
ADD_LIBRARY = ["toolkit", "install", WINDOWS, "nvfatbin"]


def pinned(*arguments):
    lines = reedcc("toolkit", "install", "--dry-run", *arguments).stdout.splitlines()
    return dict(line.split()[0].split("==") for line in lines)


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("REEDCC_DATA_DIR", str(tmp_path / "my dätä"))
    return tmp_path / "my dätä"


@pytest.fixture
def toolkit(data):
    manifest = {"format": 1, "release": "13.0.2", "system": "windows", "packages": pinned(WINDOWS)}
    folder = data / "toolkits" / "13.0.2-windows"
    folder.mkdir(parents=True)
    (folder / "reedcc-toolkit.json").write_text(json.dumps(manifest))
    return folder


@pytest.fixture
def wheels():
    folder = ROOT / ".deps" / "wheels"
    version = pinned(WINDOWS, "13.0.2", "nvfatbin")["nvidia-nvfatbin"]
    if not list(folder.glob(f"nvidia_nvfatbin-{version}-*")):
        run(
            sys.executable,
            "-m",
            "pip",
            "download",
            "--no-deps",
            "--only-binary=:all:",
            "--platform=win_amd64",
            "-d",
            folder,
            f"nvidia-nvfatbin=={version}",
        )
    return folder


def has_library(toolkit):
    listed = "nvfatbin" in reedcc("toolkit", "list").stdout
    assert listed == (toolkit / "bin/x86_64/nvfatbin_130_0.dll").exists()
    return listed


def test_a_library_is_added_offline_with_its_licence(toolkit, wheels):
    said = reedcc(*ADD_LIBRARY, "--from", wheels).stdout
    assert "End User License Agreement" in said and has_library(toolkit)
    assert list(toolkit.glob("licenses/nvidia_nvfatbin*.txt"))
    assert "already" in reedcc(*ADD_LIBRARY, env={"PATH": ""}).stdout


def test_a_changed_wheel_is_refused(toolkit, wheels, tmp_path):
    for wheel in shutil.copytree(wheels, tmp_path / "wheels").iterdir():
        wheel.write_bytes(wheel.read_bytes() + b"\0")
    done = reedcc(*ADD_LIBRARY, "--from", tmp_path / "wheels", check=False)
    assert done.returncode == 1 and "hash" in done.stderr.lower() and not has_library(toolkit)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_install_is_finished_by_the_next(ending, toolkit, wheels, tmp_path):
    stuck = tmp_path / "pip3"
    stuck.write_text('#!/bin/sh\necho half >"$TMPDIR/half.whl"\necho stuck\nexec sleep 600\n')
    stuck.chmod(0o755)
    with subprocess.Popen(
        [REEDCC, *ADD_LIBRARY],
        env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as install:
        assert b"stuck\n" in iter(install.stdout.readline, b"")
        os.killpg(install.pid, ending)
    assert install.returncode == -ending and not has_library(toolkit)
    reedcc(*ADD_LIBRARY, "--from", wheels)
    assert has_library(toolkit) and not list(toolkit.parent.rglob("half.whl"))


def test_remove_takes_only_the_toolkit_named(toolkit):
    assert reedcc("toolkit", "remove", "13.0", check=False).returncode == 1
    assert reedcc("toolkit", "remove", WINDOWS, "..", check=False).returncode == 1
    reedcc("toolkit", "remove", WINDOWS, "13.0")
    assert not toolkit.exists() and "None is installed" in reedcc("toolkit", "list").stdout


def test_a_later_format_is_refused(toolkit):
    (toolkit / "reedcc-toolkit.json").write_text('{"format": 2}')
    assert "later version" in reedcc("toolkit", "list", check=False).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["12.4"], "lack fatbinary"),
        (["13.9"], "no hashes"),
        (["cuffft"], "no library called"),
        (["--from", "/no/wheels"], "no folder"),
        (["--target=aarch64-linux-gnu"], "no toolkit to install"),
        ([], "neither is on PATH"),
    ],
)
def test_bad_requests_name_their_fix(arguments, cause):
    done = reedcc("toolkit", "install", *arguments, env={"PATH": ""}, check=False)
    assert done.returncode != 0 and cause in done.stderr and "fix: " in done.stderr


@full_only
@pytest.mark.parametrize("version", ["13.0", "13.1", "13.2"])
def test_each_release_installs_and_is_used(version, data, tmp_path):
    reedcc("toolkit", "install", version)
    unset = {"CUDA_PATH": None, "CUDA_HOME": None}
    shown = json.loads(reedcc("toolkit", "show", env=unset).stdout)
    assert shown["version"].startswith(version) and shown["root"].startswith(str(data))
    assert build_example("rdc", tmp_path, env=unset).exists()
