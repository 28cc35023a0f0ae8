"""What CMake makes of a CUDA Toolkit, shown with a stand-in whose nvcc is a script. Nothing is built."""
import subprocess
from pathlib import Path

import pytest

from rig import ROOT, needs_plain_build

pytestmark = needs_plain_build
CUDA_13 = "75 80 86 89 90 100 110 103 120 121"
NVCC = """#!/bin/sh
case $1 in
    --version) echo "Cuda compilation tools, release 13.0, V13.0.88" ;;
    --list-gpu-code) printf 'sm_%s\\n' {known} ;;
    *) {compile} ;;
esac
"""


def configure(nvcc, *options):
    """Returns the warnings as one line, and the build file."""
    toolkit = Path("toolkit").absolute()
    for name in ("bin/nvcc", "include/cuda_runtime.h", "lib64/libcudart.so"):
        (toolkit / name).parent.mkdir(parents=True, exist_ok=True)
        (toolkit / name).touch(0o755)
    (toolkit / "bin/nvcc").write_text(nvcc)
    command = ["cmake", "-S", ROOT, "-B", "made", "-G", "Ninja", f"-DCUDAToolkit_ROOT={toolkit}", *options]
    done = subprocess.run(command, check=False, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stderr.split()), Path("made/build.ninja").read_text()


@pytest.mark.parametrize("known, codes", [(CUDA_13, "sm_75,sm_80,sm_90,sm_120"), ("50 75 80 86 90", "sm_75,sm_80,sm_90")])
def test_machine_code_covers_the_newest_generation(known, codes):
    warnings, build = configure(NVCC.format(known=known, compile="true"))
    assert warnings == ""
    assert f" -code={codes},compute_75 " in build


def test_the_default_cached_by_the_first_release_gives_way_but_a_choice_stays():
    nvcc = NVCC.format(known=CUDA_13, compile="true")
    Path("made").mkdir()
    Path("made/CMakeCache.txt").write_text(
        "//GPUs that get machine code; any other from sm_75 on compiles\nWAVEFALL_CUDA_ARCHITECTURES:STRING=80;90\n")
    assert " -code=sm_75,sm_80,sm_90,sm_120,compute_75 " in configure(nvcc)[1]
    configure(nvcc, "-DWAVEFALL_CUDA_ARCHITECTURES=80;90")
    assert " -code=sm_80,sm_90,compute_75 " in configure(nvcc)[1]


@pytest.mark.parametrize("nvcc, cause", [
    (NVCC.format(known=CUDA_13, compile="echo 'unsupported GNU version' >&2; exit 1"), "unsupported GNU version"),
    ("#!/bin/sh\nexit 127\n", "result: 127"),
], ids=["new gcc", "broken nvcc"])
def test_a_toolkit_that_cannot_compile_is_left_out(nvcc, cause):
    warnings, build = configure(nvcc, "-DWAVEFALL_BENCHMARKS=ON")
    assert warnings.count("CMake Warning") == 1
    assert "Building without CUDA" in warnings and cause in warnings
    assert "the CUDA Toolkit could not compile its kernels" in build
    assert "bench-cpu" in build and "bench-gpu" not in build and "fatbin" not in build
