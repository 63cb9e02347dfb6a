"""The .out files in tests/data are still what nvcc's builds print."""

import os
import shutil
import subprocess

import pytest
from record_outputs import DATA, PROGRAMS, find_nvcc, record
from recorded_outputs import comparable, program_name, recorded


def capability():
    if shutil.which("nvidia-smi") is None:
        return None
    query = ["nvidia-smi", "--query-gpu=compute_cap", "--format=csv,noheader", "--id=0"]
    result = subprocess.run(query, capture_output=True, encoding="utf-8", check=False)
    return result.stdout.strip() if result.returncode == 0 else None


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    found, nvcc = capability(), find_nvcc()
    if found is None or nvcc is None:
        stop = pytest.fail if os.environ.get("GRIDSCOPE_REQUIRE_GPU") == "1" else pytest.skip
        stop("it needs an NVIDIA GPU and nvcc")
    if found != "9.0":
        pytest.skip(f"the outputs come from a GPU of compute capability 9.0, and this one has {found}")
    folder = tmp_path_factory.mktemp("outputs")
    return folder, record(nvcc, folder)


@pytest.mark.parametrize("source", PROGRAMS, ids=program_name)
def test_the_gpu_prints_what_was_recorded(fresh, source):
    folder, failures = fresh
    assert source not in failures, failures[source]
    printed = (folder / source.relative_to(DATA).with_suffix(".out")).read_text(encoding="utf-8")
    assert comparable(source, printed) == recorded(source)
