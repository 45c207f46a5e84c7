"""Hatchling's hook for the Linux wheel, which holds an installed tree and no Python."""

import re
import subprocess
import tempfile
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


class WheelHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        build = root / "build"
        self.staging = tempfile.TemporaryDirectory()
        tree = Path(self.staging.name)
        settings = [] if build.exists() else ["-DREEDCC_BUILD_TESTS=OFF"]
        subprocess.run([root / "scripts/build", *settings], check=True)
        cmake = cached_setting(build, "CMAKE_COMMAND")
        llvm_config = cached_setting(build, "REEDCC_LLVM_CONFIG")
        subprocess.run([cmake, "--install", build, "--prefix", tree, "--strip"], check=True)
        subprocess.run([root / "scripts/bundle-llvm", llvm_config, tree], check=True)
        # An installer puts scripts in the environment's bin/, and data beside that. A wheel has no
        # links, so the driver's other names become copies.
        for file in filter(Path.is_file, sorted(tree.rglob("*"))):
            if file.parent == tree / "bin":
                build_data["shared_scripts"][str(file)] = file.name
            else:
                build_data["shared_data"][str(file)] = str(file.relative_to(tree))
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{platform_of(tree)}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()
