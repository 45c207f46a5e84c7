"""Hatchling's hook for the wheels, which hold an installed tree and no Python."""

import os
import re
import subprocess
import tempfile
import zlib
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def cached_setting(build: Path, name: str) -> str:
    settings = (build / "CMakeCache.txt").read_text()
    return str(re.findall(rf"^{name}:\w+=(.*)", settings, re.MULTILINE)[0])


def platform_of(tree: Path) -> str:
    """The oldest manylinux whose C library has every symbol that the tree's programs use."""
    programs = [*tree.glob("**/bin/*"), *tree.glob("**/*.so*")]
    needs = subprocess.check_output(["objdump", "-p", *programs], text=True)
    return f"manylinux_2_{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', needs)))}_x86_64"


def files_in(tree: Path) -> list[Path]:
    return sorted(path for path in tree.rglob("*") if path.is_file())


def stage_for_linux(root: Path, tree: Path) -> None:
    build = root / "build"
    settings = [] if build.exists() else ["-DREEDCC_BUILD_TESTS=OFF"]
    subprocess.run([root / "scripts/build", *settings], check=True)
    cmake = cached_setting(build, "CMAKE_COMMAND")
    llvm_config = cached_setting(build, "REEDCC_LLVM_CONFIG")
    subprocess.run([cmake, "--install", build, "--prefix", tree, "--strip"], check=True)
    subprocess.run([root / "scripts/bundle-llvm", llvm_config, tree], check=True)


def compress_quickly() -> None:
    """pip unpacks its own wheel at once. Hatchling has no setting for this, and takes zlib's."""
    vars(zlib)["Z_DEFAULT_COMPRESSION"] = zlib.Z_BEST_SPEED


def describe_for_linux(tree: Path, build_data: dict[str, Any]) -> None:
    """Scripts go to the environment's bin/, and data beside that. Links become copies."""
    for file in files_in(tree):
        if file.parent == tree / "bin":
            build_data["shared_scripts"][str(file)] = file.name
        else:
            build_data["shared_data"][str(file)] = str(file.relative_to(tree))
    build_data["tag"] = f"py3-none-{platform_of(tree)}"


def describe_for_windows(tree: Path, build_data: dict[str, Any]) -> None:
    """The zip's tree, less the Python and the prompt that a wheel's user has no need of."""
    for file in files_in(tree):
        name = file.relative_to(tree)
        if not name.is_relative_to("libexec/python") and name.suffix != ".cmd":
            build_data["force_include"][str(file)] = f"reedcc/{name}"
    build_data["shared_scripts"][str(tree / "bin/reedcc.exe")] = "reedcc.exe"
    build_data["tag"] = "py3-none-win_amd64"


class WheelHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        build_data["pure_python"] = False
        self.staging = tempfile.TemporaryDirectory()
        if windows_tree := os.environ.get("REEDCC_WINDOWS_TREE"):
            describe_for_windows(Path(windows_tree), build_data)
        else:
            stage_for_linux(Path(self.root), Path(self.staging.name))
            describe_for_linux(Path(self.staging.name), build_data)
            if "REEDCC_SMALL_WHEEL" not in os.environ:
                compress_quickly()

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()
