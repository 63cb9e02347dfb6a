"""A .cu file as the FILE of export and explain."""

import json
import re
from xml.etree import ElementTree

import pytest

PROGRAM = """__global__ void fill(int* out, int n) {  // </text> & <b>
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = i;
}
int main() {
  int* out;
  cudaMalloc(&out, 10 * sizeof(int));
  fill<<<2, 5>>>(out, 10);
  fill<<<3, 4>>>(out, 10);
}
"""


@pytest.fixture
def run(gridscope, tmp_path, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    (tmp_path / "a.cu").write_text(PROGRAM, encoding="utf-16")
    return lambda *words: gridscope(*words, cwd=tmp_path)


def words_in(svg):
    texts = ElementTree.parse(svg).iter("{http://www.w3.org/2000/svg}text")
    return re.sub(r"\s", "", "".join("".join(text.itertext()) for text in texts))


def test_a_figure_shows_code_threads_memory_and_verdict(run, tmp_path):
    assert run("export", "a.cu", "--launch", 2, "--live-text", "-o", "a.svg").returncode == 0
    for words in ["//</text>&<b>", "fill<<<3,4>>>", "Threads", "Memory", "1error", "Outofbounds,line3"]:
        assert words in words_in(tmp_path / "a.svg")
    run("export", "a.svg", "--blank", "--live-text", "-o", "blank.svg")
    assert "out[i]" in words_in(tmp_path / "blank.svg") and "1error" not in words_in(tmp_path / "blank.svg")


def test_a_long_line_is_broken_and_keeps_its_number(run, tmp_path):
    terms = [f"{7000 + n} * n" for n in range(24)]
    (tmp_path / "a.cu").write_text(PROGRAM.replace("= i;", f"= {' + '.join(terms)};  // the last words"))
    run("export", "a.cu", "--launch", 2, "--live-text", "-o", "a.svg")
    words = words_in(tmp_path / "a.svg")
    assert "+".join(terms).replace(" ", "") in words and "Outofbounds,line3" in words
    assert "12345678910" in words, "each of the ten lines has one number"


@pytest.mark.parametrize("name", ["b.png", "b.pdf", "b.gridscope"])
def test_a_figure_carries_its_code_and_needs_no_file(run, tmp_path, name):
    run("export", "a.cu", "--launch", 2, "-o", name)
    (tmp_path / "a.cu").unlink()
    assert json.loads(run("explain", name, "--launch", 1, "--json").stdout)["block"] == [5, 1, 1]


def test_explain_takes_the_launch_from_main_or_from_flags(run):
    assert json.loads(run("explain", "a.cu", "--launch", 2, "--json").stdout)["threads"] == 12
    assert json.loads(run("explain", "a.cu", "--grid", 7, "--block", 2, "--json").stdout)["threads"] == 14


def test_explain_says_why_there_is_no_launch(run, tmp_path):
    (tmp_path / "b.cu").write_text("int main() {\n  oops();\n}")
    for words, reason in [(["a.cu", "--launch", 3], "no launch 3"), (["b.cu"], "line 2"), (["c.cu"], "c.cu")]:
        result = run("explain", *words)
        assert result.returncode == 2 and reason in result.stderr
