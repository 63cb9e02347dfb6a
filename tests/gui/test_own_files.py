"""Pasting, adding to and saving a program leave all of it whole."""

import json

import pytest

KERNEL = "__global__ void fill(int* a) { a[threadIdx.x] = 1; }\n"
MAIN = """#include <cstdio>
int count();
__global__ void k() {}
int main() { int n; fscanf(fopen("size.txt", "r"), "%d", &n); k<<<count(), n>>>(); }
"""


def code_of(window):
    return "\n".join(line for file in window.scene["code"]["files"] for line in file["text"])


def open_file(window, name):
    window.key("ctrl+o")
    window.type(name)
    window.key("Return")


def test_a_pasted_line_leaves_the_program_and_a_pasted_program_can_be_undone(open_window, tmp_path):
    (tmp_path / "a.cu").write_text(KERNEL + 'int main() { puts("hi"); }')
    window = open_window("a.cu")
    window.click("Output pane")
    window.paste("int i = threadIdx.x;")
    assert KERNEL in code_of(window) and window.shows("Click in the editor")
    window.paste("__global__ void other(int* a) { *a = 2; }")
    assert "other" in code_of(window)
    window.key("ctrl+z")
    assert KERNEL in code_of(window)


def test_a_programs_second_file_joins_it(open_window, tmp_path):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab/main.cu").write_text(MAIN)
    (tmp_path / "lab/size.txt").write_text("19")
    (tmp_path / "count.cu").write_text("int count() { return 3; }")
    window = open_window("lab/main.cu")
    open_file(window, str(tmp_path / "count.cu"))
    window.wait(lambda: (window.scene["grid"][0], window.scene["block"][0]) == (3, 19))


@pytest.mark.parametrize("name", ["lab.ipynb", "add.py"])
def test_code_from_a_notebook_or_script_is_saved_as_cu(open_window, tmp_path, name):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": ["%%cuda\n", KERNEL]}]})
    host = notebook if name.endswith("ipynb") else f'source = r"""\n{KERNEL}"""\n'
    (tmp_path / name).write_text(host)
    window = open_window(name)
    window.choose("File", "Save the code")
    window.key("Return")
    assert (tmp_path / name).read_text() == host
    assert (tmp_path / name).with_suffix(".cu").read_text().strip() == KERNEL.strip()


def test_code_saved_elsewhere_takes_its_unedited_files_along(open_window, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "a.cu").write_text('#include "size.h"\n' + KERNEL)
    (tmp_path / "size.h").write_text("#define N 1\n")
    window = open_window("a.cu")
    window.choose("File", "Save the code")
    window.key("ctrl+a")
    window.type("out/a.cu")
    window.key("Return")
    assert (tmp_path / "out/size.h").read_text() == "#define N 1\n" and window.shows("beside it size.h")
    window.choose("File", "Save the code")
    window.key("ctrl+a")
    window.type("out/b.cu")
    window.key("Return")
    assert window.shows("already on disk: size.h")


def test_a_typed_emoji_is_kept(open_window):
    window = open_window("--tab", "code")
    window.click("Editor")
    window.key("ctrl+End")
    window.do("type", "--delay", 200, "//😀")
    window.choose("Deck", "Caption")
    window.do("type", "--delay", 200, "a😀")
    assert code_of(window).endswith("//😀") and window.step["caption"] == "a😀"


@pytest.mark.parametrize("way", ["quit", "kill"])
def test_code_typed_while_presenting_outlives_the_window(open_window, config_home, tmp_path, way):
    scene = {"tab": "code", "code": {"files": [{"name": "a.cu", "text": KERNEL}]}}
    steps = [{"caption": caption, "scene": scene} for caption in "AB"]
    (tmp_path / "talk.gridscope").write_text(json.dumps({"format": "gridscope", "steps": steps}))
    window = open_window("talk.gridscope")
    window.key("F5")
    window.click("Editor")
    window.type("//live")
    window.key("Next", "Prior")
    assert "//live" in code_of(window)
    getattr(window, way)()
    assert "//live" in "".join(path.read_text() for path in config_home.glob("gridscope/unsaved/*"))
    assert open_window().shows("kept under File, Unsaved work")
