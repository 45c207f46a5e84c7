"""A machine that has only Windows and the unpacked zip."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from harness import run
from windows.support import wine_settings


def on_drive_z(path):
    return "Z:" + str(path).replace("/", "\\")


class Machine:
    def __init__(self, folder):
        self.home = folder / "Mes outils é"
        self.bundle = self.home / "reedcc"
        self.prefix = folder / "prefix"
        foreign = ("CUDA", "REEDCC", "NVCC", "LIBRARY_PATH", "PWD", "SHELL", "MAKE", "CMAKE")
        self.environment = {
            **{name: None for name in os.environ if name.startswith(foreign)},
            **wine_settings(self.prefix),
            "WINEPATH": on_drive_z(self.bundle / "bin"),
        }

    def run(self, *command, env=None, **options):
        return run("wine", *command, env=self.environment | (env or {}), **options)

    def reedcc(self, *arguments, **options):
        return self.run(self.bundle / "bin/reedcc.exe", *arguments, **options)

    def command(self, *words):
        """For callers that start the program themselves."""
        settings = [f"-u{name}" for name, value in self.environment.items() if value is None]
        settings += [f"{name}={value}" for name, value in self.environment.items() if value]
        return ["env", *settings, "wine", *map(str, words)]

    def run_bare(self, *command, **options):
        """With nothing of the zip on PATH."""
        return self.run(*command, env={"WINEPATH": None}, **options)


@pytest.fixture(scope="session")
def machine(tmp_path_factory):
    if "REEDCC_TEST_ZIP" not in os.environ:
        pytest.skip("runs under scripts/test-windows-bundle")
    made = Machine(tmp_path_factory.mktemp("machine"))
    with zipfile.ZipFile(os.environ["REEDCC_TEST_ZIP"]) as archive:
        archive.extractall(made.home)
    made.run("wineboot", "--init")
    run("wineserver", "--wait", env=made.environment)
    # Wine's own services must outlive each command, or each would wait for them to start and end.
    os.spawnvp(os.P_WAIT, "env", [*made.command()[:-1], "wineserver", "--persistent"])
    os.spawnvp(os.P_WAIT, "env", made.command("wineboot"))
    try:
        made.reedcc("toolkit", "install", "cublas", "cufft", "curand", "nvrtc", timeout=3000)
        yield made
    finally:
        run("wineserver", "--kill", env=made.environment)
        shutil.rmtree(made.home.parent)


@pytest.fixture(scope="session")
def cmake(machine):
    folder = machine.home / "cmake"
    wheel = ["--platform=win_amd64", "--only-binary=:all:", "cmake"]
    run(sys.executable, "-m", "pip", "install", "--target", folder, *wheel)
    return on_drive_z(folder / "cmake/data/bin/cmake.exe")


@pytest.fixture(scope="session")
def keep():
    """Puts a program where the GPU's machine will run it, if that was asked for."""

    def copy(program, name):
        if "REEDCC_TEST_KEEP" in os.environ:
            destination = Path(os.environ["REEDCC_TEST_KEEP"], name)
            destination.parent.mkdir(exist_ok=True)
            shutil.copy(program, destination)

    return copy
