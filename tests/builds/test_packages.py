"""The installed tree and the packages stand on their own."""

import hashlib
import shutil
import tarfile
from pathlib import Path

import pytest
from builds.support import bare_environment, cmake, real_toolkit, toolkit, write_project
from harness import BUILD, FULL, ROOT, full_only, run

EXAMPLE = ROOT / "kernels" / "examples" / "complex_sum.cu"
NO_GPU = 77


def cpack(generator, folder, build=BUILD):
    program = Path(cmake("system")).with_name("cpack")
    run(program, "--config", build / "CPackConfig.cmake", "-G", generator, "-B", folder)
    return next(folder.glob("reedcc*"))


def unpack(archive, prefix):
    with tarfile.open(archive) as members:
        members.extractall(archive.parent / "unpacked", filter="data")
    return next((archive.parent / "unpacked").iterdir()).rename(prefix)


def check_example(prefix, folder):
    env = bare_environment(CUDA_HOME=toolkit())
    run(prefix / "bin" / "reedcc", EXAMPLE, "-o", folder / "example", cwd=folder, env=env)
    assert run(folder / "example", check=False).returncode in (0, NO_GPU)


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    # It has the same contents as the .tar.xz, whose packing takes a minute.
    return unpack(cpack("TXZ" if FULL else "TGZ", folder), folder / "moved here")


def test_unpacked_tree_builds_with_its_own_parts(prefix, tmp_path):
    for path in prefix.rglob("*"):
        assert path.resolve().is_relative_to(prefix) and path.exists()
    lists = """project(p CUDA)
find_package(Reedcc REQUIRED)
add_executable(app a.cu)
reedcc_embed_ptx(app a.cu OPTIONS -v)
"""
    source = write_project(
        tmp_path / "source", lists, a_cu="__global__ void k() {}\nint main() {}\n"
    )
    toolchain = prefix / "share" / "reedcc" / "toolchains" / "linux.cmake"
    settings = ["--toolchain", toolchain, "-DCMAKE_CUDA_COMPILER=clang++"]
    settings.append(f"-DCUDAToolkit_ROOT={toolkit()}")
    env = bare_environment()
    run(cmake("system"), "-S", source, "-B", tmp_path / "build", *settings, env=env)
    done = run(cmake("system"), "--build", tmp_path / "build", "--verbose", env=env)
    said = done.stdout + done.stderr
    assert f"{prefix}/share/reedcc/overlay" in said and f"{toolkit()}/include" in said
    assert f"{prefix}/lib/reedcc/llvm/bin/clang++" in said
    assert str(BUILD / "lib") not in said and str(BUILD / "share") not in said
    if FULL:
        check_example(prefix, tmp_path)


def test_no_file_is_nvidias(prefix):
    ours = {path.stat().st_size: path for path in prefix.rglob("*") if path.is_file()}
    theirs = [path for path in real_toolkit().rglob("*") if path.is_file()]
    assert len(theirs) > 100 and len(ours) > 10

    def digest(path):
        return hashlib.sha256(path.read_bytes()).digest()

    for path in theirs:
        twin = ours.get(path.stat().st_size)
        assert not twin or twin.stat().st_size == 0 or digest(twin) != digest(path)
    for path in ours.values():
        assert b"NVIDIA Corporation.  All rights" not in path.read_bytes()
    assert (prefix / "share" / "doc" / "reedcc" / "copyright").is_file()


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="not a Debian system")
def test_deb_depends_on_debians_clang(tmp_path):
    package = cpack("DEB", tmp_path)
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    assert "clang-22" in depends and "lld-22" in depends and "libc6" in depends
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert run(tmp_path / "root/usr/bin/reedcc", "--version").stdout.startswith("reedcc ")
    assert not (tmp_path / "root/usr/bin/nvcc").exists()
    assert not (tmp_path / "root/usr/lib/reedcc/llvm").exists()


@full_only
def test_package_from_a_clone_outlives_it(tmp_path):
    clone = tmp_path / "clone"
    run("git", "clone", "-q", ROOT.as_uri(), clone)
    run(clone / "scripts" / "build", "-DREEDCC_BUILD_TESTS=OFF", timeout=3600)
    prefix = unpack(cpack("TXZ", tmp_path / "package", clone / "build"), tmp_path / "my tools")
    shutil.rmtree(clone)
    check_example(prefix, tmp_path)
