"""What the tests of new, export and doctor share."""

from harness import REEDCC, ROOT, reedcc, run

TEMPLATES = ["kernel", "thrust", "cufft", "library", "ptx", "nvrtc"]
WINDOWS = "x86_64-w64-mingw32"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def make(folder, *arguments, **options):
    return run("make", *arguments, cwd=folder, env={"MAKEFLAGS": None}, **options)


def new_project(parent, template):
    folder = parent / f"my {template} é"
    reedcc("new", folder, "--template", template)
    return folder


def build_template(folder, tool, system):
    """Returns the program."""
    windows = system == "windows"
    name = "app.exe" if windows else "app"
    if tool == "make":
        make(folder, "-j2", *([f"TARGET={WINDOWS}"] if windows else []))
        return folder / name
    cross = ["--toolchain", ROOT / "toolchains/mingw.cmake", f"-DREEDCC_PROGRAM={REEDCC}"]
    run("cmake", "-B", "build", *(cross if windows else []), cwd=folder)
    run("cmake", "--build", "build", cwd=folder)
    return folder / "build" / name
