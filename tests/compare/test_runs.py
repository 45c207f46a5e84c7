"""reedcc compare on runs that the real recorder makes of programs for a mock driver."""

import json
import shlex
import sys
import textwrap
from pathlib import Path

import pytest
from harness import ROOT, reedcc, run

MOCK = Path(__file__).parent / "mock"
AGREES, DIFFERS, COULD_NOT_TELL = 0, 1, 2


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    toolkit = json.loads(reedcc("toolkit", "show").stdout)
    includes = [*toolkit["includeFolders"], toolkit["root"] + "/extras/CUPTI/include"]
    if not any(Path(folder, "cupti.h").exists() for folder in includes):
        pytest.skip("the toolkit has no CUPTI")
    folder = tmp_path_factory.mktemp("driver")
    shared = [toolkit["clang"], "-std=c++20", "-shared", "-fPIC"]
    headers = [f"-I{path}" for path in (*includes, ROOT / "src")]
    cuda, cupti = folder / "libcuda.so.1", folder / "libcupti.so.13"
    run(*shared, *headers, MOCK / "Driver.cpp", f"-Wl,-soname,{cuda.name}", "-o", cuda)
    run(*shared, "-Wl,--no-as-needed", cuda, f"-Wl,-soname,{cupti.name}", "-o", cupti)
    reedcc("-arch=sm_90", "-cubin", MOCK / "kernels.cu", "-o", folder / "kernels.cubin")
    return folder


@pytest.fixture
def compare(driver, tmp_path):
    """Compares a program with itself, but for CANDIDATE being true. Checks the exit code."""
    folder = tmp_path / "é f"
    (folder / "tmp").mkdir(parents=True)

    def compare(source, expected, *options, text=False, env=None):
        head = "import sys\nfrom gpu import *\nCANDIDATE = sys.argv[1] == 'candidate'\n"
        (folder / "program.py").write_text(head + textwrap.dedent(source))
        (folder / "runs").write_text("")
        python = f"{shlex.quote(sys.executable)} -S -B program.py"
        done = reedcc(
            "compare",
            f"{python} reference",
            f"{python} candidate",
            *([] if text else ["--json"]),
            *([] if "--runs" in options else ["--runs", "0"]),
            *options,
            cwd=folder,
            env={"LD_LIBRARY_PATH": driver, "PYTHONPATH": MOCK, "TMPDIR": folder / "tmp"}
            | (env or {}),
            check=False,
        )
        assert done.returncode == expected, done.stdout + done.stderr
        assert not list((folder / "tmp").iterdir())
        return done.stdout if text else json.loads(done.stdout)

    return compare


def outcomes(report):
    return {kernel["name"]: kernel["outcome"] for kernel in report["results"]["kernels"]}


def first_kernel(report):
    return report["results"]["kernels"][0]


def first_element(report):
    return first_kernel(report)["difference"]["first"]


ONE_ULP = """
    a, b = allocate(64), allocate(1 << 20)
    put(a, "f", 3)
    launch(SCALE, [b, a], lambda: put(b + 800_000, "I", 0x3FC00000 + CANDIDATE))
"""


def test_equal_builds_agree_after_three_runs(compare):
    report = compare(ONE_ULP.replace("CANDIDATE", "0"), AGREES)
    assert (report["format"], report["verdict"]) == (1, "agrees")
    assert outcomes(report) == {"scale": "agrees"}
    assert report["results"]["runs"] == {"reference": 2, "candidate": 1}


def test_one_wrong_bit_is_named(compare):
    assert compare(ONE_ULP, DIFFERS, text=True) == textwrap.dedent("""\
        Memory differs after launch 1, of scale, whose inputs were the same:
          where      allocation 2 (device, 1048576 bytes), offset 800000
          element    200000, as float
          reference  1.5 (0x3fc00000)
          candidate  1.50000012 (0x3fc00001)
          distance   1 ULP, relative error 7.9e-08
          in all     1 element

        Results, from 4 runs of the reference and 3 of the candidate:
          kernel  launches  result
          scale          1  DIFFERS in 1, first in launch 1

        The builds differ.
        """)


def test_tolerance_accepts_floats_only_up_to_its_bound(compare):
    report = compare(ONE_ULP, AGREES, "--tolerance", "1ulp")
    assert outcomes(report) == {"scale": "within-tolerance"}
    compare(ONE_ULP, DIFFERS, "--tolerance", "1e-8")
    compare(ONE_ULP.replace("SCALE, [b, a]", "COUNT, [b, 1]"), DIFFERS, "--tolerance", "1ulp")


def test_a_kernel_is_blamed_only_if_its_inputs_were_the_same(compare):
    source = """
        a, b, c, d = (allocate(64) for _ in range(4))
        launch(SCALE, [b, a], lambda: put(b, "f", 1 + CANDIDATE))
        launch(SHIFT, [c, b], lambda: put(c, "f", get(b, "f")))
        launch(COUNT, [d, 1], lambda: put(d + 4, "i", -5 - CANDIDATE))
    """
    report = compare(source, DIFFERS)
    assert outcomes(report) == {
        "scale": "differs",
        "shift": "differs-with-inputs",
        "count": "differs",
    }
    element = report["results"]["kernels"][2]["difference"]["first"]
    assert (element["offset"], element["candidate"]["value"], element["ulps"]) == (4, "-6", None)


def test_inputs_behind_a_pointer_in_memory_count(compare):
    source = """
        a, table = allocate(64), allocate(64)
        put(table, "Q", a)
        launch(SCALE, [a, a], lambda: put(a, "f", 1 + CANDIDATE))
        launch(OPAQUE, [table], lambda: put(table + 8, "f", get(a, "f")))
    """
    assert outcomes(compare(source, DIFFERS))["opaque"] == "differs-with-inputs"


@pytest.mark.parametrize(
    ("launch", "reason"),
    [
        ("launch(COUNT, [a, 7 + CANDIDATE], body)", "its argument 2 differs"),
        ("launch(COUNT, [a, 7], body, blocks=1 + CANDIDATE)", "its grid"),
        ("call('cuArrayCreate_v2'); launch(COUNT, [a, 7], body)", "CUDA arrays"),
        ("put(a + 8, 'i', CANDIDATE); launch(COUNT, [a, 7], body)", "differed already"),
    ],
)
def test_the_hosts_doing_is_not_blamed_on_a_kernel(compare, launch, reason):
    source = f"a = allocate(64)\nbody = lambda: put(a, 'i', CANDIDATE)\n{launch}"
    kernel = first_kernel(compare(source, DIFFERS))
    assert kernel["outcome"] == "differs-with-inputs" and reason in kernel["reason"]


@pytest.mark.parametrize(
    "values",
    [
        [1, 2, 3],  # As a clock.
        [1, 2, 1, 2, 2],  # The first two runs of the reference agree by chance.
        [1, 2, 1, 1, 1],  # The candidate has a race.
    ],
)
def test_what_varies_is_neither_a_fault_nor_agreement(compare, values):
    source = f"""
        a, b = allocate(64), allocate(64)
        launch(SCALE, [a, a], lambda: put(a, "f", {values}[RUN]))
        launch(SHIFT, [b, a], lambda: put(b, "f", CANDIDATE))
    """
    assert outcomes(compare(source, COULD_NOT_TELL)) == {"scale": "varies", "shift": "varies"}


def test_a_later_launch_can_show_that_a_kernel_varies(compare):
    source = """
        a, b = allocate(64), allocate(64)
        launch(SCALE, [a, a], lambda: put(a, "f", CANDIDATE))
        launch(SCALE, [b, b], lambda: put(b, "f", RUN))
    """
    assert outcomes(compare(source, COULD_NOT_TELL)) == {"scale": "varies"}


def test_addresses_are_compared_by_what_they_point_to(compare):
    source = "a, b = allocate(64), allocate(64)\nlaunch(OPAQUE, [a], lambda: put(a, 'Q', b + {}))"
    compare(source.format(8), AGREES)
    compare(source.format("8 * CANDIDATE"), DIFFERS)


def test_memory_that_was_never_written(compare):
    source = "a = allocate(1 << 19)\nlaunch(COUNT, [a, 0], lambda: {})"
    compare(source.format("put(a + 1, 'B', 7)"), AGREES)
    compare(source.format("put(a, 'i', get(a, 'i') + 1)"), COULD_NOT_TELL)
    compare(source.format("put(a, 'i', get(a, 'i') + 1)"), AGREES, "--zero-fill")
    report = compare(source.format("None if CANDIDATE else put(a, 'i', 0)"), DIFFERS)
    assert not first_element(report)["candidate"]["written"]


def test_variables_and_each_kind_of_allocation_are_watched(compare):
    source = """
        managed, pooled = allocate(64, "cuMemAllocManaged"), allocate(64, "cuMemAllocAsync_ptsz")
        call("cuMemFree_v2", allocate(64))
        launch(SCALE, [managed, 0], lambda: put(managed, "f", CANDIDATE))
        launch(SHIFT, [pooled, 0], lambda: put(pooled, "f", CANDIDATE))
        launch(COUNT, [0, 0], lambda: put(variable("counters"), "i", CANDIDATE))
    """
    kernels = compare(source, DIFFERS)["results"]["kernels"]
    elements = [kernel["difference"]["first"] for kernel in kernels]
    assert [element["memory"] for element in elements] == ["managed", "pooled", "variable"]
    assert elements[2]["variable"] == "counters"


def test_a_graph_is_one_launch_and_no_kernel_is_blamed(compare):
    source = """
        a = allocate(64)
        call("cuStreamBeginCapture_v2")
        launch(SCALE, [a, a])
        call("cuStreamEndCapture")
        launch(None, [], lambda: put(a, "f", {}))
    """
    assert outcomes(compare(source.format(1), AGREES)) == {"(graphs)": "agrees"}
    assert outcomes(compare(source.format("CANDIDATE"), DIFFERS)) == {
        "(graphs)": "differs-with-inputs"
    }


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("call('cuSurfObjectCreate'); launch(SCALE, [a, a], body)", "surfaces"),
        ("launch(SCALE, [a, 4096], body)", "argument 2 points into no allocation"),
        ("launch('_Z7unknownPf', [a], body)", "variables could not be found"),
        (
            "a = allocate(64 + CANDIDATE); launch(SCALE, [a, a], body)",
            "allocate memory differently",
        ),
    ],
)
def test_what_cannot_be_seen_is_not_said_to_agree(compare, line, reason):
    source = f"a = allocate(64)\nbody = lambda: put(a, 'f', 1)\n{line}"
    kernel = first_kernel(compare(source, COULD_NOT_TELL))
    assert kernel["outcome"] == "not-checked" and reason in kernel["reason"]


@pytest.mark.parametrize(
    ("source", "doubt"),
    [
        ("allocate(64)", "no launch was checked"),
        ("launch(OPAQUE, [allocate(64)])", "no launch changed any memory"),
        (
            "a = allocate(64); launch(OPAQUE, [a], lambda: put(a, 'f', 1))\nimport os\n"
            "os.system(f'{sys.executable} -SBc \"import gpu; gpu.launch(gpu.OPAQUE, [0])\"')",
            "several processes",
        ),
    ],
)
def test_a_run_with_nothing_or_too_much_to_check(compare, source, doubt):
    assert doubt in compare(source, COULD_NOT_TELL)["results"]["doubts"][0]


@pytest.mark.parametrize(
    ("candidate", "description"),
    [
        ("launch(SHIFT, [a, a])", "launches scale, but the candidate launches shift"),
        (
            "launch(SCALE, [a, a], lambda: ILLEGAL_ADDRESS)",
            "gets CUDA_ERROR_ILLEGAL_ADDRESS from scale",
        ),
        ("launch(SCALE, [a, a], os.abort)", "the candidate crashes with signal 6 in scale"),
        (
            "launch(SCALE, [a, a]); sys.exit('FAILED')",
            "exits with 0, but the candidate exits with 1",
        ),
        ("while True: launch(SCALE, [a, a])", "exits with 0, but the candidate launches scale"),
    ],
)
def test_builds_that_part_ways(compare, candidate, description):
    source = (
        f"import os\na = allocate(64)\nif CANDIDATE:\n {candidate}\nelse: launch(SCALE, [a, a])"
    )
    assert description in compare(source, DIFFERS)["results"]["divergence"]["description"]


def test_a_hang_is_ended_and_named(compare):
    source = "import time\nlaunch(OPAQUE, [0], lambda: time.sleep(60 * (RUN == 1)))"
    report = compare(source + "\nsys.exit(RUN == 2)", COULD_NOT_TELL, "--timeout", "1")
    assert "the candidate hangs in opaque" in report["results"]["divergence"]["description"]


def test_builds_that_fail_alike_do_not_agree(compare):
    report = compare(ONE_ULP.replace("CANDIDATE", "0") + "    sys.exit('no input')", COULD_NOT_TELL)
    assert report["results"]["divergence"]["output"] == "no input\n"


def test_kernel_and_launches_narrow_the_check(compare):
    source = """
        a, b = allocate(64), allocate(64)
        for step in range(1, 5):
            launch(SCALE, [a, a], lambda: put(a, "f", step))
        launch(SHIFT, [b, b], lambda: put(b, "f", CANDIDATE))
    """
    assert outcomes(compare(source, AGREES, "--kernel", "scale")) == {"scale": "agrees"}
    assert first_kernel(compare(source, AGREES, "--launches", "2-4"))["launches"] == 3


def test_values_beyond_the_first_runs_store_are_fetched_by_the_next(compare):
    source = """
        a = allocate(1 << 22)
        def body():
            for chunk in range(32):
                put(a + (chunk << 17), "f", chunk + (CANDIDATE and chunk == 31))
        launch(SCALE, [a, a], body)
    """
    assert first_element(compare(source, DIFFERS, "--disk", "16"))["offset"] == 31 << 17


def test_the_disk_limit_ends_the_check_and_not_in_agreement(compare):
    source = (
        "a = allocate(64)\nfor step in range(999): launch(COUNT, [a, 0], lambda: put(a, 'i', step))"
    )
    assert "--disk" in compare(source, COULD_NOT_TELL, "--disk", "1")["results"]["doubts"][0]


def test_speed_lists_the_costliest_first(compare):
    source = """
        launch(SCALE, [0, 0], nanoseconds=1000)
        for _ in range(2):
            launch(SHIFT, [0, 0], nanoseconds=[4000, 2000, 4000, 3000, 4000, 5000][RUN])
    """
    report = compare(source, 0, "--speed-only", "--runs", "3")
    shift, scale = report["speed"]["kernels"]
    assert (report["verdict"], report["results"]) == ("could-not-tell", None)
    assert shift["ratio"] == {"median": 0.75, "lowest": 0.5, "highest": 1.25}
    assert (shift["candidate"]["launches"], shift["candidate"]["nanoseconds"]) == (2, 6000)
    assert scale["reference"]["registers"] > 0 and scale["reference"]["stackBytes"] == 0


def test_a_recorder_that_cannot_start_is_an_error(compare):
    report = compare(ONE_ULP, COULD_NOT_TELL, env={"MOCK_CUPTI_IS_BUSY": 1})
    assert "MULTIPLE_SUBSCRIBERS" in report["error"]["cause"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["true", "missing"], "missing does not exist"),
        (["true", "true", "--launches", "5-2"], "--launches cannot take '2'"),
        (["true", "true", "--tolerance", "4"], "--tolerance cannot take 4"),
        (["true", "true"], "there is no GPU"),
    ],
)
def test_bad_input_could_not_tell(arguments, message):
    done = reedcc("compare", *arguments, env={"CUDA_VISIBLE_DEVICES": "-1"}, check=False)
    assert done.returncode == COULD_NOT_TELL and message in done.stderr and "fix:" in done.stderr
