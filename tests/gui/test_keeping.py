"""Nothing that a person made vanishes without a question or a copy that they can reach."""

import json

import pytest


def write_deck(path, *steps, **more):
    path.write_text(json.dumps({"format": "gridscope", "steps": list(steps), **more}))
    return path


def grid_in(path):
    return json.loads(path.read_text())["steps"][0]["scene"]["grid"][0]


def copy_named(window, end):
    (name,) = [name for name in window.controls if name.endswith(end) and name[0].isdigit()]
    return name


@pytest.fixture
def scene_file(tmp_path):
    return write_deck(tmp_path / "week.gridscope", {"scene": {"grid": [2]}})


def test_saving_over_another_windows_work_asks_and_keeps_it(open_window, scene_file):
    first, second = open_window(scene_file), open_window(scene_file)
    second.enter("gridDim.x", 7)
    second.key("ctrl+s")
    first.focus()
    first.enter("gridDim.x", 9)
    first.key("ctrl+s")
    assert first.shows("has changed on disk") and grid_in(scene_file) == 7
    first.click("Replace it")
    assert grid_in(scene_file) == 9
    first.enter("gridDim.x", 10)
    first.key("ctrl+s")
    assert grid_in(scene_file) == 10, "its own save is no conflict"
    first.click("File")
    first.click(copy_named(first, "as it was on disk"))
    assert first.scene["grid"][0] == 7


@pytest.mark.parametrize("replaced", [True, False])
def test_after_a_crash_it_asks_only_if_the_file_was_replaced(open_window, scene_file, replaced):
    window = open_window(scene_file)
    window.enter("gridDim.x", 9)
    window.sync()
    window.kill()
    if replaced:
        write_deck(scene_file, {"scene": {"grid": [5]}})
    window = open_window()
    window.key("ctrl+s")
    assert (window.shows("has changed on disk"), grid_in(scene_file)) == (replaced, 5 if replaced else 9)


def test_a_read_only_file_is_not_replaced(open_window, scene_file):
    scene_file.chmod(0o444)
    window = open_window(scene_file)
    window.enter("gridDim.x", 9)
    window.key("ctrl+s")
    assert window.shows("is read-only")
    window.click("Save as")
    window.key("Return", "Return")
    assert window.shows("is read-only") and grid_in(scene_file) == 2


def test_a_second_window_leaves_the_first_ones_copy_alone(open_window, config_home):
    first = open_window()
    first.enter("gridDim.x", 7)
    first.sync()
    second = open_window()
    second.enter("gridDim.x", 9)
    second.sync()
    first.kill()
    second.kill()
    assert sorted(map(grid_in, (config_home / "gridscope/unsaved").iterdir())) == [7, 9]


@pytest.mark.parametrize("change", ["selection", "tab", "viewpoint"])
def test_where_a_step_looks_is_unsaved_work(open_window, tmp_path, change):
    window = open_window(write_deck(tmp_path / "talk.gridscope", {}, {}))
    assert window.title == "talk.gridscope - gridscope"
    before = window.scene[change]
    {
        "selection": lambda: window.key("Right"),
        "tab": lambda: window.click("printf"),
        "viewpoint": lambda: window.wheel("Lattice", 2),
    }[change]()
    changed = window.scene[change]
    assert changed != before and window.title.startswith("*")
    window.key("ctrl+n")
    assert window.shows("kept under File")
    window.click("File")
    window.click(copy_named(window, " talk"))
    assert window.scene[change] == changed


def test_every_copy_can_be_reached_and_goes_only_when_deleted(open_window, config_home):
    folder = config_home / "gridscope/unsaved"
    folder.mkdir(parents=True)
    for number in range(1, 41):
        write_deck(folder / f"2026-01-01 10.00.{number:02} old.gridscope", {"scene": {"grid": [number]}})
    window = open_window()
    window.choose("Deck", "Deck title")
    window.type("Lecture 3/4")
    window.key("Return", "ctrl+n")
    window.choose("File", "All unsaved work")
    assert copy_named(window, " Lecture 3-4") and len(list(folder.iterdir())) == 41
    window.wheel(copy_named(window, "40 old"), -30)
    window.click("Delete " + copy_named(window, "02 old"))
    assert len(list(folder.iterdir())) == 41
    window.click("Delete " + copy_named(window, "02 old"))
    assert len(list(folder.iterdir())) == 40
    window.click(copy_named(window, "01 old"))
    assert window.scene["grid"][0] == 1


@pytest.fixture
def homework(tmp_path):
    (tmp_path / "hw.cu").write_text('#include "hw.h"\n__global__ void k(int* a) { a[threadIdx.x] = N; }\n')
    (tmp_path / "hw.h").write_text("#define N 1\n")
    return tmp_path / "hw.cu"


def append_to(window, name, text):
    window.choose("Source file", name)
    window.click(window.point("Editor", 0.9, 0.9))
    window.type(text)


def last_lines(window):
    return [file["text"][-1] for file in window.scene["code"]["files"]]


def test_undo_takes_back_only_what_is_in_sight(open_window, homework):
    window = open_window(homework)
    append_to(window, "hw.cu", "//one")
    append_to(window, "hw.h", "//two")
    window.choose("Source file", "hw.cu")
    window.click(window.point("Editor", 0.9, 0.9))
    window.key("ctrl+z", "ctrl+z")
    assert last_lines(window) == ["", "//two"]
    window.key("ctrl+y", "Escape", "ctrl+z")
    assert last_lines(window) == ["//one", ""] and window.shows("#define N"), (
        "the header is brought into sight"
    )


def test_saving_the_code_saves_its_edited_header(open_window, homework, tmp_path):
    window = open_window(homework)
    append_to(window, "hw.h", "//two")
    window.choose("File", "Save the code")
    window.key("Return")
    assert window.shows("hw.cu and hw.h exist")
    window.key("Return")
    assert (tmp_path / "hw.h").read_text() == "#define N 1\n//two"


def test_a_scenes_header_is_saved_only_beside_the_code(open_window, tmp_path):
    files = [{"name": "a.cu", "text": "int a;"}, {"name": "../.profile", "text": "int b;"}]
    (tmp_path / "out").mkdir()
    window = open_window(
        write_deck(tmp_path / "a.gridscope", {"scene": {"tab": "code", "code": {"files": files}}})
    )
    window.choose("File", "Save the code")
    window.type("out/a.cu")
    window.key("Return")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [".profile.h", "a.cu"]


def test_a_restart_remembers_that_the_code_is_edited(open_window, homework):
    window = open_window(homework)
    append_to(window, "hw.cu", "//one")
    window.quit()
    assert open_window().shows("edited here, not on disk")


def test_the_warps_tab_is_no_edit(open_window):
    window = open_window()
    window.enter("gridDim.x", 5)
    window.enter("gridDim.x", 6)
    window.key("ctrl+z")
    window.click("Warps")
    window.key("ctrl+y")
    assert (window.scene["grid"][0], window.scene["color_by"]) == (6, "warp-state")
    window.click("Launch")
    window.key("ctrl+z")
    assert (window.scene["grid"][0], window.scene["color_by"]) == (5, "block")
