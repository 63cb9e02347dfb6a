"""With a program open, explain and every tab's figure describe the program's launch."""

import json
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageSequence

MULTIPLY = """#include <cstdio>
__global__ void multiply(const float* a, const float* b, float* c, int n) {
  int row = blockIdx.y * blockDim.y + threadIdx.y, column = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < n && column < n) {
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
  }
}
int main() {
  float *a, *b, *c;
  for (float** each : {&a, &b, &c}) cudaMalloc(each, 2500 * sizeof(float));
  cudaMemset(a, 0, 10000);
  cudaMemset(b, 0, 10000);
  multiply<<<dim3(4, 4), dim3(16, 16)>>>(a, b, c, 50);
}
"""

TRANSPOSE = """__global__ void transpose(const float* in, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < n && y < n) out[x * n + y] = in[y * n + x];
}
int main() {
  float *in, *out;
  cudaMalloc(&in, 64 * 64 * 4);
  cudaMalloc(&out, 64 * 64 * 4);
  cudaMemset(in, 0, 64 * 64 * 4);
  transpose<<<dim3(2, 8), dim3(32, 8)>>>(in, out, 64);
}
"""

# 48 KiB a block, and a T4's SM has 64 KiB.
TILE = """__global__ void stage(int* out) {
  __shared__ int tile[12288];
  tile[threadIdx.x] = blockIdx.x;
  out[blockIdx.x * blockDim.x + threadIdx.x] = tile[threadIdx.x];
}
int main() {
  int* out;
  cudaMalloc(&out, 300 * 64 * sizeof(int));
  stage<<<300, 64>>>(out);
}
"""


@pytest.fixture
def words(gridscope, tmp_path):
    """What a figure says, with no spaces."""

    def export(*args):
        result = gridscope("export", *args, "--live-text", "-o", tmp_path / "figure.svg")
        assert (result.returncode, result.stderr) == (0, "")
        texts = ElementTree.parse(tmp_path / "figure.svg").iter("{http://www.w3.org/2000/svg}text")
        return re.sub(r"\s", "", "".join("".join(text.itertext()) for text in texts))

    return export


def test_static_shared_memory_limits_occupancy(explain, words, saved):
    report = explain(saved(TILE), "--gpu", "t4")
    assert (report["blocks"], report["static_shared_bytes"]) == (300, 49152)
    assert report["occupancy"].items() >= {"blocks_per_sm": 1, "limited_by": ["shared"]}.items()
    assert report["waves"]["count"] == 8, "40 SMs hold one block each"
    figure = words(saved(TILE), "--gpu", "t4", "--tab", "occupancy")
    assert "300blocksin8waves" in figure and "EachSMholds1block" in figure


def test_idle_threads_and_warps_are_those_of_the_run(explain, saved):
    works = [
        [bx * 16 + x < 50 and by * 16 + y < 50 for y in (2 * warp, 2 * warp + 1) for x in range(16)]
        for bx, by, warp in product(range(4), range(4), range(8))
    ]
    report = explain(saved(MULTIPLY), "--at", "49,3")
    assert (report["kernel"], report["idle_threads"]) == ("multiply", 4096 - 2500)
    assert report["full_warps"] == sum(map(all, works))
    assert report["idle_warps"] == len(works) - sum(map(any, works))
    assert (report["thread"]["array"], report["thread"]["index"]) == ("c", 3 * 50 + 49)
    assert not explain(saved(MULTIPLY), "--at", "50,3")["thread"]["active"]


def test_what_cannot_be_known_is_left_out(explain, saved):
    report = explain(saved(MULTIPLY), "--at", "1,1")
    assert not {"data", "order", "registers", "uncovered_elements", "without_guard", "overflows"} & set(
        report
    )
    assert explain(saved(MULTIPLY), "--regs", 128)["occupancy"]["limited_by"] == ["registers"]


@pytest.mark.parametrize("tab", ["launch", "warps", "occupancy", "printf"])
def test_every_tab_draws_the_programs_launch(words, saved, tab):
    figure = words(saved(MULTIPLY), "--tab", tab, "--caption", "{grid} of {block}; {stopped} stop")
    assert "4×4of16×16;1,596stop" in figure


def test_another_block_covers_what_main_covered(check, explain, saved):
    (launch,) = check(TRANSPOSE, "--block", "8,32")["launches"]
    assert (launch["grid"], launch["traffic"]["global_stores"]) == ([8, 2, 1], 64 * 64)
    assert explain(saved(TRANSPOSE), "--block", "8,32")["active_threads"] == 64 * 64


def test_flags_ask_what_if_about_one_of_mains_launches(explain, saved):
    twice = TRANSPOSE.replace("  transpose<<<", "  transpose<<<1, 1>>>(in, out, 64);\n  transpose<<<")
    report = explain(saved(twice), "--launch", 2, "--block", "8,32", "--shared", 30000)
    assert (report["grid"], report["block"], report["shared_bytes"]) == ([8, 2, 1], [8, 32, 1], 30000)
    assert explain(saved(twice), "--shared", 100)["shared_bytes"] == 100


def test_a_sweep_covers_what_main_covered(gridscope, saved, tmp_path):
    def frames(name, caption):
        flags = ["--sweep", "block.x=32:8:8", "--tab", "launch", "--caption", caption, "--size", "640x360"]
        assert gridscope("export", saved(TRANSPOSE), *flags, "-o", tmp_path / name).returncode == 0
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(tmp_path / name))]

    counted, written = frames("a.gif", "{working} work"), frames("b.gif", "4,096 work")
    assert len(counted) == 4
    assert all(ImageChops.difference(a, b).getbbox() is None for a, b in zip(counted, written, strict=True))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("explain --kernel other", "no kernel named other"),
        ("explain --at 64,0", "no thread at"),
        ("export --tab launch --figure image -o a.png", "built-in kernel's data"),
        ("export --sweep data.x=1:4 -o a.gif", "main decides"),
    ],
)
def test_a_flag_that_the_program_has_no_use_for_is_refused(gridscope, saved, tmp_path, flags, cause):
    command, *rest = flags.split()
    result = gridscope(command, saved(TRANSPOSE), *rest, cwd=tmp_path)
    assert result.returncode == 2 and cause in result.stderr


def test_an_older_presentation_keeps_its_steps_about_the_built_in_kernel(explain, saved):
    code = {"files": [{"name": "a.cu", "text": TILE.split("\n")}]}
    steps = [
        {"caption": "Built in", "scene": {"tab": "launch", "grid": [7], "code": code}},
        {"caption": "Mine", "scene": {"tab": "warps", "grid": [7], "code": code | {"in_warps": True}}},
    ]
    deck = saved(json.dumps({"format": "gridscope", "version": 2, "steps": steps}), "old.gridscope")
    assert "kernel" not in explain(deck, "--step", 1) and explain(deck, "--step", 1)["blocks"] == 7
    assert explain(deck, "--step", 2)["kernel"] == "stage"
