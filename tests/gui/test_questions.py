"""Questions keep their answers to themselves, and practice judges what it asked."""

import json
import re

import pytest


def practice_until(open_window, words):
    window = open_window("--size", "834x469")
    window.choose("Lessons", "Practice")
    while not window.shows(words):
        window.do("key", "Next", settled=False)
        window.do("key", "Next", settled=False)
        window.wait(lambda: "Your answer" in window.controls)
    window.sync()
    return window


def test_a_click_leaves_the_outline_and_the_button_judges(open_window):
    window = practice_until(open_window, "outlined thread")
    (x, y, _), scene = window.scene["selection"], window.scene
    for across in (0.3, 0.7):
        window.click(window.point("Lattice", across, 0.3))
        assert window.scene["selection"] == [x, y, 0]
    window.type("abc")
    window.key("Return")
    assert window.shows('"abc" is not a whole number') and "Your answer" in window.controls

    (across, _, _), (wide, high, _), (width, height, _) = scene["grid"], scene["block"], scene["data"]
    thread_id = (y // high * across + x // wide) * wide * high + y % high * wide + x % wide
    index = y * width + x if scene["order"] == "row" else x * height + y
    window.key("ctrl+a")
    window.type(str(thread_id if scene["label"] == "id" else index))
    assert window.shows("Check")
    window.click("Next")
    assert window.shows("Right.") and window.shows("1 of 1 right")


def test_a_question_about_block_idx_hides_the_blocks_titles(open_window):
    window = open_window("--lesson", "variables")
    window.key(*["Right"] * 4)
    assert window.shows("What are the outlined") and not re.search(r"blockIdx \(", window.text)
    window.key("Right")
    assert "blockIdx (" in window.labels()


@pytest.mark.parametrize("way", ["Escape", "Leave"])
def test_only_a_button_that_says_so_leaves_a_shared_question(open_window, gridscope, tmp_path, way):
    step = {"caption": "Which index?", "asks": True, "answer": "{index}"}
    (tmp_path / "ask.gridscope").write_text(json.dumps({"format": "gridscope", "steps": [step]}))
    link = gridscope("link", "--site", "https://example.org/", tmp_path / "ask.gridscope").stdout.strip()
    window = open_window(link)
    assert window.shows("Reveal and leave")
    window.key(way) if way == "Escape" else window.click(way)
    assert ("50" in window.labels()) == (way == "Leave")


@pytest.fixture
def question(open_window):
    window = open_window("--lesson", "variables")
    window.key(*["Right"] * 4)
    return window


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("blockIdx (2,1) threadIdx (1,0)", "Right."),
        ("threadIdx (1,0), blockIdx (2,1)", "Right."),
        ("threadIdx (2,1), blockIdx (1,0)", "Not quite."),
        ("(2,1,0) (1,0,0)", "Right."),
    ],
)
def test_an_answer_is_read_as_a_teacher_would(question, typed, verdict):
    question.type(typed)
    question.key("Return")
    assert question.shows(verdict)


def test_a_double_click_on_check_leaves_the_verdict_in_sight(question):
    question.type("1")
    question.hover("Next")
    question.do("click", "--repeat", 2, "--delay", 60, 1)
    assert question.shows("Not quite.")
