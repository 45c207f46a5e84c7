"""The files for Dev-C++ and VS Code, and the rule that no export loses the user's work."""

import configparser
import json
import re

import pytest
from harness import reedcc, run
from ide.support import make, write


def export(folder, form, *arguments, **options):
    return reedcc("export", form, "a.cu", *arguments, cwd=folder, **options)


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "demo", {"a.cu": "int main() {}\n"})


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_unedited_export_is_replaced_even_with_other_line_ends(folder):
    export(folder, "make")
    makefile = folder / "Makefile"
    makefile.write_bytes(b"\xef\xbb\xbf" + makefile.read_bytes().replace(b"\n", b"\r\n"))
    export(folder, "make", "-DSECOND")
    assert "-DSECOND" in makefile.read_text()


@pytest.mark.parametrize("exported_before", [False, True])
@pytest.mark.parametrize("name", ["Makefile", ".vscode/tasks.json", ".clangd"])
def test_the_users_file_stops_the_whole_export(folder, name, exported_before):
    if exported_before:
        export(folder, "vscode")
    before = contents(write(folder, {name: "mine"}))
    done = export(folder, "vscode", "-DSECOND", check=False)
    assert done.returncode == 1 and name in done.stderr and "--force" in done.stderr
    assert contents(folder) == before
    export(folder, "vscode", "--force")
    assert (folder / name).read_text() != "mine"


def test_a_link_is_the_users_even_if_it_leads_nowhere(folder):
    (folder / "compile_commands.json").symlink_to("build/compile_commands.json")
    assert export(folder, "compile-commands", check=False).returncode == 1
    assert (folder / "compile_commands.json").is_symlink()


@pytest.mark.parametrize(
    ("manifest", "message"),
    [("{", "what you wrote or edited"), ('{"format": 2}', "later version of reedcc")],
)
def test_an_unreadable_manifest_protects_everything(folder, manifest, message):
    export(folder, "make")
    write(folder, {".reedcc-exports.json": manifest})
    assert message in export(folder, "make", "-DSECOND", check=False).stderr


def test_export_beside_the_users_makefile_and_into_another_folder(folder):
    write(folder, {"ide/Makefile": "mine"})
    export(folder, "make", "--into", "ide", "--makefile", "cuda.mk")
    assert " ../a.cu " in make(folder / "ide", "-f", "cuda.mk", "--dry-run").stdout
    assert (folder / "ide/Makefile").read_text() == "mine"


def test_devcpp_runs_the_program_that_the_makefile_makes(folder):
    export(write(folder, {"src/b c.cpp": ""}), "devcpp", "src/b c.cpp", "-o", "bin/app")
    dev = configparser.ConfigParser()
    dev.read(folder / "demo.dev")
    project = dev["Project"]
    assert (project["Ver"], project["Type"], project["UseCustomMakefile"]) == ("3", "1", "1")
    assert "CompilerSet" not in project
    units = [dev[f"Unit{at + 1}"]["FileName"] for at in range(int(project["UnitCount"]))]
    assert units == ["a.cu", "src\\b c.cpp"]
    launch = make(folder, "-f", project["CustomMakefile"], "--dry-run", "all").stdout
    assert "recipe make Makefile --goal all --program bin/app.exe" in launch
    plan = make(folder, "--dry-run", "OS=Windows_NT", "all").stdout
    assert f'-o "{project["ExeOutput"]}/{project["OverrideOutputName"]}"' in plan
    assert not re.search(r"\b(gcc|g\+\+|c\+\+|cc)\b", plan)


def test_devcpp_refuses_a_name_that_it_would_misread(folder):
    done = export(write(folder, {"é.cu": ""}), "devcpp", "é.cu", check=False)
    assert done.returncode == 1 and "cannot name é.cu" in done.stderr


@pytest.mark.parametrize(
    ("source", "flags"),
    [
        ("__global__ void k() { oops; }", []),
        ('__global__ void k() { asm("oops;"); }\nint main() {}', []),
        ("__device__ void oops();\n__global__ void k() { oops(); }\nint main() {}", ["-rdc=true"]),
        ("void oops();\nint main() { oops(); }", []),
    ],
    ids=["clang", "ptxas", "nvlink", "lld"],
)
def test_every_failure_has_a_line_that_devcpp_counts(folder, source, flags):
    """Dev-C++ ignores make's exit code, and without such a line would run the old program."""
    export(write(folder, {"a.cu": source}), "devcpp", *flags)
    errors = make(folder, check=False).stderr
    assert re.search(r"^[^ :][^:]*:(\d+:){0,2} (fatal )?error:", errors, re.MULTILINE), errors


@pytest.mark.parametrize("fault", ["source", "Makefile", "reedcc"])
def test_a_failure_of_make_itself_is_an_error_that_leaves_no_program(folder, fault):
    export(folder, "devcpp", "-o", "it's my.exe")
    launch = ["-f", "demo.dev.mk", "all"]
    make(folder, *launch)
    assert (folder / "it's my.exe").exists()
    if fault == "source":
        (folder / "a.cu").unlink()
    elif fault == "Makefile":
        write(folder, {"Makefile": "no rule\n"})
    else:
        launch.append("COMPILER=/moved/reedcc")
    done = make(folder, *launch, check=False)
    assert re.search(r"^reedcc: error: ", done.stdout + done.stderr, re.MULTILINE)
    assert done.returncode != 0 and not (folder / "it's my.exe").exists()


def test_vscode_builds_what_it_debugs_and_finds_errors(folder):
    export(folder, "vscode", "-o", "my app")
    tasks = json.loads((folder / ".vscode/tasks.json").read_text())["tasks"]
    (launch,) = json.loads((folder / ".vscode/launch.json").read_text())["configurations"]
    (task,) = (task for task in tasks if task["label"] == launch["preLaunchTask"])
    assert launch["type"] == "cuda-gdb"
    assert " -G " in run(task["command"], *task["args"], cwd=folder).stdout
    run(launch["program"].replace("${workspaceFolder}", str(folder)))

    write(folder, {"a.cu": "\n__global__ void k() { oops; }\n"})
    (task,) = (task for task in tasks if "group" in task)
    errors = run(task["command"], *task["args"], cwd=folder, check=False).stderr
    pattern = task["problemMatcher"][0]["pattern"]
    (found,) = re.finditer(pattern["regexp"], errors, re.MULTILINE)
    fields = [found[pattern[field]] for field in ("file", "line", "column", "severity")]
    assert fields == ["a.cu", "2", "23", "error"]


def test_vscode_builds_with_a_logins_path_and_shows_a_failed_link(folder):
    export(write(folder, {"a.cu": "void oops();\nint main() { oops(); }\n"}), "vscode")
    task = json.loads((folder / ".vscode/tasks.json").read_text())["tasks"][0]
    path = task["linux"]["options"]["env"]["PATH"].replace("${env:PATH}", "/usr/bin:/bin")
    command = [task["command"], *task["args"], "REEDCC=reedcc"]
    errors = run(*command, cwd=folder, env={"PATH": path}, check=False).stderr
    pattern = task["problemMatcher"][1]["pattern"]
    assert "oops" in errors
    assert re.search(pattern["regexp"], errors, re.MULTILINE)[pattern["file"]] == "Makefile"


def test_vscode_refuses_a_name_that_it_would_expand(folder):
    done = export(folder, "vscode", "--makefile", "${env}", check=False)
    assert done.returncode == 1 and "${env}" in done.stderr
