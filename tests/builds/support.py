"""Builds the projects by each route, on a machine that seems to have no nvcc."""

import fcntl
import functools
import json
import os
import shutil
import sys
from pathlib import Path

from harness import BUILD, REEDCC, ROOT, reedcc, run

PROJECTS = ROOT / "tests" / "projects"
SOURCES = Path(__file__).parent / "sources"
TOOLCHAIN = ROOT / "toolchains" / "linux.cmake"
NEWEST_CMAKE = "4.5.1"
ROUTES = ["reedcc", "CUDACXX", "toolchain", "env"]


@functools.cache
def cmake(version):
    """'system' is 3.25 on Debian 12. The other is Kitware's wheel."""
    if version == "system":
        return shutil.which("cmake")
    folder = ROOT / ".deps" / f"cmake-{NEWEST_CMAKE}"
    folder.parent.mkdir(exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            pip = [sys.executable, "-m", "pip", "install", "-q", "--no-compile"]
            run(*pip, "--target", folder, f"cmake=={NEWEST_CMAKE}")
    return folder / "cmake" / "data" / "bin" / "cmake"


@functools.cache
def real_toolkit():
    return Path(json.loads(reedcc("toolkit", "show").stdout)["root"])


def link_toolkit(root, layout="installer"):
    """The machine's toolkit as links in another layout, without nvcc, cicc and cudafe++."""
    real = real_toolkit()
    include = Path(json.loads(reedcc("toolkit", "show").stdout)["includeFolders"][0])
    libraries = next(
        include.parent / name for name in ("lib64", "lib") if (include.parent / name).exists()
    )
    target = root / "targets" / "x86_64-linux" if layout == "conda" else root
    for folder in (root / "bin", root / "nvvm", target / "lib"):
        folder.mkdir(parents=True, exist_ok=True)
    links = {root / "bin" / name: real / "bin" / name for name in ("ptxas", "fatbinary", "nvlink")}
    links[root / "nvvm" / "libdevice"] = real / "nvvm" / "libdevice"
    links[target / "include"] = include
    for library in libraries.iterdir():
        if layout != "wheels" or not library.is_symlink():
            links[target / "lib" / library.name] = library
    if layout == "installer":
        links[root / "lib64"] = "lib"
    for link, to in links.items():
        if not link.is_symlink():
            link.symlink_to(to)
    return root


@functools.cache
def toolkit():
    """At a fixed path, so that the header cache serves every test."""
    with open(BUILD / "toolkit-without-nvcc.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        return link_toolkit(BUILD / "toolkit-without-nvcc")


def nvcc_folders():
    usual = ["/usr/local/cuda/bin", "/opt/cuda/bin", "/usr/local/bin"]
    folders = [*os.environ["PATH"].split(":"), *usual]
    return [f for f in folders if Path(f, "nvcc").exists() and not Path(f, "make").exists()]


def bare_environment(**more):
    """With no nvcc on PATH, and no variable that names a compiler or a toolkit."""
    hidden = nvcc_folders()
    path = [folder for folder in os.environ["PATH"].split(":") if folder not in hidden]
    unset = dict.fromkeys(["CUDA_PATH", "CUDA_HOME", "CUDACXX", "NVCC", "LIBRARY_PATH"])
    return {**unset, "PATH": ":".join(path), "REEDCC_DATA_DIR": BUILD / "test-data", **more}


def configure(source, build, *arguments, route="reedcc", version="system", cuda=None, **options):
    env = bare_environment(CUDA_HOME=cuda or toolkit(), **options.pop("env", {}))
    command = [cmake(version), "-S", source, "-B", build, *arguments]
    command.append("-DCMAKE_IGNORE_PATH=" + ";".join(nvcc_folders()))
    if route in ("reedcc", "CUDACXX"):
        env["PATH"] = f"{REEDCC.parent}:{env['PATH']}"
    if route == "reedcc":
        command.append("-DCMAKE_CUDA_COMPILER=reedcc")
    elif route == "CUDACXX":
        env["CUDACXX"] = "reedcc"
    elif route == "toolchain":
        command += ["--toolchain", TOOLCHAIN, "-DCMAKE_CUDA_COMPILER=clang++"]
        if BUILD != ROOT / "build":
            command.append(f"-DREEDCC_PROGRAM={REEDCC}")
    else:
        command = [REEDCC, "env", *command, "-DCMAKE_CUDA_COMPILER=clang++"]
    return run(*command, env=env, **options)


def build_tree(build, *arguments, version="system", env=None):
    """Returns the commands that ran. Nothing that the configuration was given is set any more."""
    command = [cmake(version), "--build", build, "--verbose", *arguments]
    return run(*command, env=bare_environment(**(env or {}))).stdout


def build_project(name, folder, route="reedcc", version="system", generator="Ninja"):
    """Makes folder/app, and returns the commands that ran."""
    source = PROJECTS / name
    if name == "cmake-legacy" and route in ("reedcc", "CUDACXX"):
        # FindCUDA knows neither variable, and with no nvcc it must be told the toolkit.
        root = f"-DCUDA_TOOLKIT_ROOT_DIR={toolkit()}"
        compiler = {"CUDA_NVCC_EXECUTABLE": REEDCC}
        configure(source, folder, "-G", generator, root, version=version, env=compiler)
    elif (source / "CMakeLists.txt").exists():
        architectures = "-DCMAKE_CUDA_ARCHITECTURES=80"
        configure(source, folder, "-G", generator, architectures, route=route, version=version)
    elif (source / "meson.build").exists():
        # Unless both compilers are named, Meson starts any compiler cache that is installed.
        native = folder.with_name("reedcc.ini")
        native.write_text(f"[binaries]\ncuda = '{REEDCC}'\ncpp = 'g++'\n")
        env = bare_environment(CUDA_HOME=toolkit())
        run("meson", "setup", "--native-file", native, folder, source, env=env)
        return run("ninja", "-v", "-C", folder, env=env).stdout
    else:
        shutil.copytree(source, folder)
        env = bare_environment(CUDA_HOME=toolkit())
        return run("make", "-C", folder, f"NVCC={REEDCC}", env=env).stdout
    return build_tree(folder, version=version)


def write_project(folder, lists, **files):
    """A CMake project. In the names of `files`, _ stands for the dot."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.25)\n" + lists)
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    return folder


def can_link_driver():
    """The wheels have no stub of the driver's library."""
    found = [*toolkit().glob("lib/stubs/libcuda.so"), *Path("/usr/lib").glob("*/libcuda.so")]
    return bool(found)
