"""A student's way through an exercise, typed answers in lessons, and slides from the window."""

import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from PIL import Image

DATA = Path(__file__).resolve().parent.parent / "data"
REVERSE = DATA / "exercises/reverse.cu"


def write_after(window, anchor, code):
    """Types into the gap under the first placeholder that follows the anchor."""
    lines = window.scene["code"]["files"][0]["text"]
    start = next(number for number, line in enumerate(lines) if anchor in line)
    gap = next(number for number in range(start, len(lines)) if "TODO" in lines[number]) + 1
    window.click(window.point("Editor", 0.9, 0.5))
    window.key("ctrl+Home")
    window.do("key", "--repeat", gap, "--delay", 20, "Down")
    window.key("End", "shift+Home")
    window.type(code)
    window.key("Escape")


def save_as(window, name):
    window.key("ctrl+a")
    window.type(name)
    window.key("Return")


@pytest.mark.parametrize("name", ["lab.gridscope", "lab.cu"])
def test_from_a_wrong_answer_to_a_graded_file(open_window, gridscope, tmp_path, name):
    gridscope("exercise", REVERSE, "-o", tmp_path / name)
    window = open_window(name)
    assert window.shows("Reverse an array") and window.shows("0 of 2 cases passed")
    write_after(window, "void launch", "reverse<<<(n+7)/8, 8>>>(in, out, n);")
    write_after(
        window, "__global__", "int i = blockIdx.x*8 + threadIdx.x; if (i < n) out[i] = in[i ? n-1-i : 0];"
    )
    window.click("Case 2")
    assert window.shows("out: 1 of 100 wrong") and window.shows("100 global loads; the budget is 100")
    window.click("First wrong element")
    assert window.scene["code"]["element"] == {"buffer": "out", "index": 0}
    assert window.scene["code"]["shows_flow"] and window.shows("written by thread 0 of block 0")
    write_after(window, "__global__", "int i = blockIdx.x*8 + threadIdx.x; if (i < n) out[i] = in[n-1-i];")
    assert window.shows("2 of 2 cases passed") and "Answer picture" not in window.controls
    window.click("Hand in")
    save_as(window, "mine.cu")
    assert gridscope("grade", tmp_path / "mine.cu", "--solution", REVERSE).returncode == 0
    window.quit()
    assert open_window(name).shows("2 of 2 cases passed")


def test_a_built_in_exercise_keeps_its_progress_and_is_marked_done(open_window, config_home):
    window = open_window()
    window.choose("Lessons", "Exercise square")
    window.wait(lambda: window.shows("0 of 2 cases passed"))
    write_after(window, "__global__", "int i = threadIdx.x; out[i] = in[i]*in[i];")
    window.quit()
    assert json.loads((config_home / "gridscope/settings.json").read_text())["exercises_done"] == ["square"]
    window = open_window("--exercise", "square")
    assert window.shows("2 of 2 cases passed") and window.shows("where you left off")
    window.click("Start again")
    assert window.shows("0 of 2 cases passed")
    window.click("Lessons")
    assert window.shows("A thread for each element done") or window.shows("done A thread for each element")


def test_the_window_makes_the_students_copy(open_window):
    window = open_window(REVERSE)
    window.choose("File", "Make the student's copy")
    window.wait(lambda: window.shows("0 of 2 cases passed"))
    assert "HIDDEN" not in json.dumps(window.scene) and "blockIdx" not in json.dumps(window.scene)


def test_the_students_copy_gets_the_data_of_every_case(open_window, tmp_path):
    reads = 'fscanf(fopen(argv[1], "r"), "%d", &n);\n  cudaMallocManaged(&in'
    (tmp_path / "reads.cu").write_text(REVERSE.read_text().replace("cudaMallocManaged(&in", reads))
    for name in ("8", "100", "1", "257"):
        (tmp_path / name).write_text("5")
    window = open_window("reads.cu")
    window.choose("File", "Make the student's copy")
    window.wait(lambda: window.shows("0 of 2 cases passed"))
    assert sorted(file["name"] for file in window.scene["code"]["data_files"]) == ["100", "8"]


def test_an_exercise_can_be_chosen_at_the_end_of_a_lesson(open_window):
    window = open_window("--lesson", "waves")
    window.key("End")
    window.choose("Next", "Exercise square")
    window.wait(lambda: window.shows("0 of 2 cases passed"))


@pytest.mark.parametrize(("typed", "verdict"), [("2 waves", "Right."), ("1", "Not quite.")])
def test_a_lesson_judges_a_typed_answer_and_is_remembered(open_window, config_home, typed, verdict):
    window = open_window("--lesson", "waves")
    window.key("Right")
    window.type(typed)
    window.key("Return")
    assert window.shows(verdict + " 2, so twice the time")
    window.key("End")
    assert json.loads((config_home / "gridscope/settings.json").read_text())["lessons_done"] == ["waves"]


def test_a_clicker_goes_from_phase_to_phase_with_the_captions(open_window):
    window = open_window("--lesson", "tiled-multiply", "--step", 3)
    window.key("Right")
    assert window.shows("Phase 2 of 5") and window.shows("After the barrier")
    window.key("Left")
    assert window.shows("Phase 1 of 5") and window.shows("So let a block share")


def test_a_phone_shows_the_matrices_with_their_numbers(open_window):
    window = open_window("--lesson", "tiled-multiply", "--step", 4, "--size", "390x844")
    assert set("12346789") <= set(window.labels("Arrays now"))


def test_an_exercise_opens_at_its_gap(open_window, gridscope, tmp_path):
    (tmp_path / "long.cu").write_text(
        REVERSE.read_text().replace("__global__", "// a note\n" * 90 + "__global__")
    )
    gridscope("exercise", tmp_path / "long.cu", "-o", tmp_path / "lab.cu")
    assert open_window("lab.cu").shows("TODO")


def test_practice_keeps_to_its_topic_and_takes_typing_at_once(open_window):
    window = open_window()
    window.choose("Lessons", "Practice")
    window.type("7")
    assert window.shows("Check")
    window.choose("Topics", "Warps")
    for _ in range(5):
        assert "warp" in window.step["caption"] + window.step["answer"]
        window.click("Next")
        window.click("Next")


def test_the_dialog_exports_slides_a_gif_and_an_exam_with_no_scene(open_window, gridscope, tmp_path):
    window = open_window(DATA / "algorithms/reduce_sequential.cu")

    def export(name, *controls):
        for control in ["Export", *controls, "Save figure"]:
            window.click(control)
        save_as(window, name)
        return tmp_path / name

    with zipfile.ZipFile(export("phases.pptx", "PPTX", "Every phase, a slide each")) as archive:
        assert "ppt/slides/slide6.xml" in archive.namelist()
    assert Image.open(export("play.gif", "GIF")).n_frames == 6
    exam = export("exam.pdf", "PDF", "Blank, for an exam")
    assert "holds no scene" in gridscope("explain", exam).stderr


def test_the_presenter_shows_the_loads_that_tiling_saves(open_window):
    window = open_window("--lesson", "tiled-multiply", "--step", 8, "--size", "1280x720")
    window.key("Right")
    assert window.shows("global loads 128 64")


def test_a_captioned_exercise_has_its_task_cases_and_hand_in(open_window, gridscope, tmp_path):
    gridscope("exercise", REVERSE, "-o", tmp_path / "lab.gridscope")
    deck = json.loads((tmp_path / "lab.gridscope").read_text())
    deck["steps"][0]["caption"] = "Due on Friday"
    (tmp_path / "lab.gridscope").write_text(json.dumps(deck))
    link = gridscope("link", "--site", "https://example.org/", tmp_path / "lab.gridscope").stdout.strip()
    window = open_window(link)
    assert window.shows("Due on Friday") and {"Case 2", "Hand in"} <= set(window.controls)


def test_the_file_that_is_handed_in_opens_as_the_exercise(open_window):
    window = open_window("--exercise", "square")
    write_after(window, "__global__", "int i = threadIdx.x; out[i] = in[i]*in[i];")
    window.click("Hand in")
    save_as(window, "mine.cu")
    assert open_window("mine.cu").shows("2 of 2 cases passed")


def test_a_reissued_lab_offers_the_earlier_work(open_window, gridscope, tmp_path):
    (tmp_path / "again.cu").write_text(REVERSE.read_text().replace("i * i % 17", "i * i % 19"))
    gridscope("exercise", REVERSE, "-o", tmp_path / "lab.gridscope")
    gridscope("exercise", tmp_path / "again.cu", "-o", tmp_path / "fixed.gridscope")
    window = open_window("lab.gridscope")
    write_after(window, "__global__", "int mine;")
    window.quit()
    window = open_window("fixed.gridscope")
    window.click("Use my earlier code")
    assert "int mine;" in json.dumps(window.scene)


def test_a_test_solved_copy_is_shared_blank(open_window, gridscope, tmp_path):
    window = open_window(REVERSE)
    window.choose("File", "Make the student's copy")
    window.wait(lambda: window.shows("without the solution"))
    write_after(window, "__global__", "int tested;")
    assert not window.shows("without the solution")
    window.click("Share")
    window.enter("Site", "https://example.org/")
    window.click("Copy the link")
    link = subprocess.run(["xclip", "-o", "-selection", "clipboard"], capture_output=True, text=True).stdout
    assert gridscope("export", link, "-o", tmp_path / "shared.gridscope").returncode == 0
    shared = (tmp_path / "shared.gridscope").read_text()
    assert "Reverse an array" in shared and "tested" not in shared
