"""The tuning never takes a kernel past a register count at which its largest block shrinks."""

import re

import pytest
from harness import reedcc, run

# Unrolled fully, a solver of `size` unknowns holds two arrays of that size in registers.
SOLVER = """
template <int size>
__device__ void solve(float* x, const float* a, const float* b, int n) {
  const int t = blockIdx.x * blockDim.x + threadIdx.x;
  float c[size], d[size];
  c[0] = a[t] / b[t], d[0] = x[t] / b[t];
  for (int i = 1; i < size; i++) {
    const float m = b[i * n + t] - a[i * n + t] * c[i - 1];
    c[i] = a[(i + 1) * n + t] / m;
    d[i] = (x[i * n + t] - a[i * n + t] * d[i - 1]) / m;
  }
  float r = d[size - 1];
  for (int i = size - 2; i >= 0; i--) x[i * n + t] = r = d[i] - c[i] * r;
}
#define SOLVER(name, size) \\
  void name(float* x, const float* a, const float* b, int n) { solve<size>(x, a, b, n); }
"""
LARGE = 'extern "C" __global__ SOLVER(large, 80)\n'
BOUNDED = 'extern "C" __global__ __launch_bounds__(128) SOLVER(bounded, 80)\n'
STRIDED = """
extern "C" __global__ void strided(float* to, const float* from, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) to[i] = 2 * from[i];
}
"""
REPORT = re.compile(r"entry function '(\w+)'.*?Used (\d+) registers", re.DOTALL)


def compile_source(folder, text, *flags):
    (folder / "solver.cu").write_text(SOLVER + text)
    return reedcc("solver.cu", *flags, cwd=folder)


def registers(report):
    found = REPORT.findall(report.stdout + report.stderr)
    assert len(found) == len(dict(found)), "each kernel is reported once"
    return {name: int(count) for name, count in found}


def assemble(ptx):
    plan = reedcc("--dryrun", "-arch=sm_90", "-cubin", ptx).stderr
    ptxas = re.search(r"^#\$ (\S*ptxas) ", plan, re.MULTILINE)[1]
    return registers(run(ptxas, "-v", "-arch=sm_90", ptx, "-o", ptx.with_suffix(".cubin")))


def kernel_text(ptx, name):
    body = re.search(rf"\.entry {name}\(.*?^}}", ptx.read_text(), re.DOTALL | re.MULTILINE)[0]
    return re.sub(r"BB\d+_", "BB_", body)


@pytest.mark.parametrize(
    "flags",
    [["-arch=sm_90"], ["-arch=sm_90", "-rdc=true"], ["-arch=sm_100f"], ["-maxrregcount=200"]],
    ids=" ".join,
)
def test_only_a_kernel_without_bounds_is_held_back(flags, tmp_path):
    flags = [LARGE + BOUNDED, "-cubin", "-Xptxas=-v", *flags]
    untuned = registers(compile_source(tmp_path, *flags, "--disable-pass=tuning"))
    limit = next(count for count in (64, 72, 80, 96, 128, 168) if untuned["large"] <= count)
    used = registers(compile_source(tmp_path, *flags))
    assert used["large"] <= limit < used["bounded"]


def test_the_other_kernels_keep_their_tuning(tmp_path):
    compile_source(tmp_path, STRIDED, "-arch=sm_90", "-ptx", "-o", "alone.ptx")
    compile_source(tmp_path, LARGE + STRIDED, "-arch=sm_90", "-ptx", "-o", "beside.ptx")
    compile_source(tmp_path, STRIDED, "-arch=sm_90", "-ptx", "--disable-pass=tuning")
    alone, beside, untuned = (
        kernel_text(tmp_path / f"{name}.ptx", "strided") for name in ("alone", "beside", "solver")
    )
    assert alone == beside != untuned


@pytest.mark.parametrize(
    "flags",
    [["-ptx", "-arch=sm_90"], ["-c", "-arch=compute_90"], ["-c", "-arch=sm_90"]],
    ids=" ".join,
)
def test_ptx_for_the_driver_is_held_back_too(flags, tmp_path):
    compile_source(tmp_path, LARGE, "--keep", *flags)
    assert assemble(tmp_path / "solver.ptx")["large"] <= 64


def test_a_kernel_that_is_large_anyway_keeps_its_tuning(tmp_path):
    text = SOLVER.replace("  for (", '  _Pragma("unroll") for (') + LARGE
    (tmp_path / "unrolled.cu").write_text(text)
    used = registers(reedcc("-arch=sm_90", "-cubin", "-Xptxas=-v", "unrolled.cu", cwd=tmp_path))
    assert used["large"] > 168


def test_a_bounded_kernel_links_with_a_function_of_another_file(tmp_path):
    (tmp_path / "caller.cu").write_text(
        "__device__ void callee(float*, const float*, const float*, int);\n"
        "__global__ void __launch_bounds__(512) caller(float* x, int n) { callee(x, x, x, n); }\n"
        "int main() {}\n"
    )
    compile_source(
        tmp_path, "__device__ SOLVER(callee, 80)", "-arch=sm_90", "-rdc=true", "caller.cu"
    )
    assert (tmp_path / "a.out").exists()


def test_ptx_that_ptxas_cannot_assemble_is_still_written(tmp_path):
    text = '__global__ void trace() { asm volatile("call _optix_trace, ();"); }'
    assert compile_source(tmp_path, text, "-ptx").stderr == ""
    assert "_optix_trace" in (tmp_path / "solver.ptx").read_text()


def test_a_kernel_whose_name_is_not_ascii_is_held_back_alone(tmp_path):
    named = 'extern "C" __global__ SOLVER(größe, 80)\n'
    flags = ["-arch=sm_90", "-cubin", "-Xptxas=-v"]
    plain = registers(compile_source(tmp_path, LARGE + BOUNDED, *flags))
    used = registers(compile_source(tmp_path, named + BOUNDED, *flags))
    assert used == {"gr_u00f6_u00dfe": plain["large"], "bounded": plain["bounded"]}


SUM = """
extern "C" __global__ void sum(float* to, const float* from, int n) {
  float total = 0;
  for (int i = 0; i < n; i++) total += from[i * 1024 + threadIdx.x];
  to[threadIdx.x] = total;
}
"""


def test_a_kernel_with_many_loads_is_granted_registers(tmp_path):
    compile_source(tmp_path, SUM, "-arch=sm_90", "-ptx")
    assert ".maxnreg 48" in kernel_text(tmp_path / "solver.ptx", "sum")


@pytest.mark.parametrize(
    "flag", ["-maxrregcount=24", "-Xptxas=--maxrregcount=24", "-Xptxas=-optf,limits"]
)
def test_a_grant_does_not_override_the_users_limit(flag, tmp_path):
    (tmp_path / "limits").write_text("-maxrregcount 24")
    report = compile_source(tmp_path, SUM, "-arch=sm_90", "-cubin", "-Xptxas=-v", flag)
    assert registers(report)["sum"] <= 24


def test_a_grant_that_spills_is_taken_back(tmp_path):
    # The tuning cannot see the registers that assembly declares for itself.
    names = range(100)
    steps = [
        "mov.b32 v0, %0;",
        *(f"shfl.sync.bfly.b32 v{i}, v{i - 1}, 1, 31, -1;" for i in names[1:]),
    ]
    steps += [f"mad.lo.u32 %0, %0, %0, v{i};" for i in reversed(names)]
    hidden = f'unsigned x = total; asm("{{ .reg .b32 v<100>; {" ".join(steps)} }}" : "+r"(x));'
    text = SUM.replace("to[threadIdx.x] = total", hidden + "to[threadIdx.x] = x")
    report = compile_source(tmp_path, text, "-arch=sm_90", "-cubin", "-Xptxas=-v", "--keep")
    assert "reedcc chose" in (tmp_path / "solver.ptx").read_text()
    assert registers(report)["sum"] > 64
    assert " 0 bytes spill stores" in report.stdout + report.stderr


PRIVATE = """
template <class T> __global__ SOLVER(hidden, 80)
template <class Kernel> void helper(Kernel kernel, dim3 block) { kernel<<<1, block>>>(0, 0, 0, 1); }
void (*saved)(float*, const float*, const float*, int);
#define LAUNCH(block) hidden<int><<<1, block>>>(0, 0, 0, 1)
"""
FITTING_LAUNCHES = [
    "LAUNCH(128);",
    "int rows = 8; dim3 block(16, rows); LAUNCH(block); LAUNCH(32);",
    "helper(hidden<int>, dim3(4, 4, 4));",
    "auto kernel = hidden<int>; cudaLaunchKernel(kernel, 1024, dim3(32, 4), nullptr);",
    "cudaOccupancyMaxActiveBlocksPerMultiprocessor(&n, hidden<int>, 64, 0); LAUNCH(64);",
    "cudaFuncSetAttribute(hidden<int>, cudaFuncAttribute(n), n); LAUNCH(64);",
]
OTHER_LAUNCHES = [
    "LAUNCH(128); LAUNCH(dim3(16, 8, 8));",
    "LAUNCH(n);",
    "dim3 block(32); if (n) block.y = 32; LAUNCH(block);",
    "for (int size = 32; size <= 1024; size *= 2) LAUNCH(size);",
    "helper(hidden<int>, 32); helper(hidden<int>, 1024);",
    "LAUNCH(32); saved = hidden<int>;",
    "LAUNCH(32); cudaLaunchKernel((void*)hidden<int>, 1, 1024, nullptr, 0, 0);",
    "cudaOccupancyMaxPotentialBlockSize(&n, &n, hidden<int>); LAUNCH(n);",
    "LAUNCH(32); cudaLaunchCooperativeKernel(hidden<int>, 1, 32, nullptr);",
    "\n#ifdef __CUDA_ARCH__\nLAUNCH(32);\n#else\nLAUNCH(1024);\n#endif\n",
]


def registers_when_launched(folder, launches, *flags):
    text = f"{PRIVATE}void host(int n) {{ {launches} }}"
    flags = ["-arch=sm_90", "-c", "-Xptxas=-v", "-static-global-template-stub=true", *flags]
    [count] = registers(compile_source(folder, text, *flags)).values()
    return count


@pytest.mark.parametrize("launches", FITTING_LAUNCHES)
@pytest.mark.parametrize("flags", [[], ["-O3", "-g"]], ids=" ".join)
def test_a_private_kernel_whose_launches_fit_is_not_held_back(launches, flags, tmp_path):
    assert registers_when_launched(tmp_path, launches, *flags) > 64


@pytest.mark.parametrize("launches", OTHER_LAUNCHES)
def test_a_private_kernel_with_a_large_or_unknown_block_is_held_back(launches, tmp_path):
    assert registers_when_launched(tmp_path, launches) <= 64


@pytest.mark.parametrize("flag", ["-rdc=true", "-static-global-template-stub=false"])
def test_a_template_that_other_files_may_launch_is_held_back(flag, tmp_path):
    assert registers_when_launched(tmp_path, "LAUNCH(32);", flag) <= 64


COMMUTATOR = """
extern "C" __global__ void commute(const float* __restrict__ a, const float* __restrict__ b,
                                   float* __restrict__ out) {
  const auto at = [](int row, int column) { return (row * 9 + column) * 1024 + threadIdx.x; };
  for (int i = 0; i < 9; i++)
    for (int j = 0; j < 9; j++) {
      float sum = 0;
      for (int k = 0; k < 9; k++) sum += a[at(i, k)] * b[at(k, j)] - b[at(i, k)] * a[at(k, j)];
      out[at(i, j)] = sum;
    }
}
"""


def test_unrolling_does_not_hoist_whole_matrices_into_registers(tmp_path):
    report = compile_source(tmp_path, COMMUTATOR, "-arch=sm_90", "-cubin", "-Xptxas=-v")
    assert registers(report)["commute"] <= 64


BOUNDED_SUMS = """
extern "C" __global__ void __launch_bounds__(256, 1) sums(float* to, const float* from, int n) {
  float sums[32] = {};
  for (int j = 0; j < n; j++)
    for (int i = 0; i < 32; i++) sums[i] += from[(j * 32 + i) * 256 + threadIdx.x];
  for (int i = 0; i < 32; i++) to[i * 256 + threadIdx.x] = sums[i];
}
"""


def test_a_bounded_kernel_gives_up_a_few_registers_for_another_block(tmp_path):
    report = compile_source(tmp_path, BOUNDED_SUMS, "-arch=sm_90", "-cubin", "-Xptxas=-v", "--keep")
    assert registers(report)["sums"] == 64
    assert " 0 bytes spill stores" in report.stdout + report.stderr
    ptx = tmp_path / "solver.ptx"
    ptx.write_text(ptx.read_text().replace(".maxnreg 64", ""))
    assert assemble(ptx)["sums"] > 64


SQUEEZED = """
extern "C" __global__ __launch_bounds__(BOUNDS)
void squeezed(float* x, const float* a, const float* b, int n) {
  TILE;
  tile[threadIdx.x] = n;
  solve<71>(x, a, b, n);
}
"""
DYNAMIC_TILE = "extern __shared__ volatile int tile[]"


def squeezed(folder, bounds, tile):
    text = SQUEEZED.replace("BOUNDS", bounds).replace("TILE", tile)
    return compile_source(folder, text, "-arch=sm_90", "-cubin", "-Xptxas=-v", "--keep")


def test_a_kernel_with_dynamic_shared_memory_does_not_spill_for_a_third_block(tmp_path):
    report = squeezed(tmp_path, "128", DYNAMIC_TILE)
    assert registers(report)["squeezed"] > 168
    assert " 0 bytes stack frame" in report.stdout + report.stderr
    ptx = tmp_path / "solver.ptx"
    ptx.write_text(ptx.read_text().replace(".maxnreg 255", ""))
    assert assemble(ptx)["squeezed"] == 168


@pytest.mark.parametrize(
    ("bounds", "tile"),
    [("128, 3", DYNAMIC_TILE), ("384", DYNAMIC_TILE), ("128", "__shared__ volatile int tile[128]")],
)
def test_a_spilling_kernel_keeps_the_threads_that_are_known_to_fit(bounds, tile, tmp_path):
    assert registers(squeezed(tmp_path, bounds, tile))["squeezed"] <= 168


RECURRENCE = """
extern "C" __device__ double series(double x, const double* terms, int degree) {
  double last = 0, before = 0;
  for (int k = degree; k > 0; k--) {
    const double next = 2 * x * last - before + terms[k];
    before = last, last = next;
  }
  return x * last - before;
}
"""


def test_a_relocatable_function_is_unrolled_as_far_as_its_registers_allow(tmp_path):
    compile_source(tmp_path, RECURRENCE, "-arch=sm_90", "-rdc=true", "-ptx")
    loads = re.findall(r"\bld\.[bf]64\b", (tmp_path / "solver.ptx").read_text())
    assert len(loads) == 3, "two in the loop, and one for an odd degree"
