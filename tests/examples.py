"""The programs in kernels/examples, and what each needs on its command line."""

from harness import ROOT, reedcc

FOLDER = ROOT / "kernels" / "examples"
EXAMPLES = {
    "saxpy": ["saxpy.cu"],
    "complex_sum": ["complex_sum.cu"],
    "cub_scan": ["cub_scan.cu"],
    "cufft_tone": ["cufft_tone.cu", "-lcufft"],
    "cublas_dot": ["cublas_dot.cu", "-lcublas"],
    "rdc": ["-rdc=true", "rdc/main.cu", "rdc/steps.cu"],
}


def build_example(name, folder, *flags, **options):
    reedcc(*EXAMPLES[name], *flags, "-o", folder / name, cwd=FOLDER, **options)
    return folder / name
