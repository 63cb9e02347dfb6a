"""The window under ASan and UBSan. A report would end it, or show on stderr when it quits."""

import os
import random

import pytest
from window_driver import xdotool

EVENTS = int(os.environ.get("GRIDSCOPE_RANDOM_EVENTS", "10000"))
VALUES = [0, 0, 1, 2, 3, 7, 32, 33, 1024, 1025, 65535, 2**31 - 1, 2**32 - 1, 2**41, 10**30, -1, "x"]
KEYS = [
    *[
        "Left",
        "Right",
        "Up",
        "Down",
        "Prior",
        "Next",
        "Home",
        "End",
        "Tab",
        "Return",
        "Escape",
        "Escape",
        "F5",
    ],
    *["shift+Left", "shift+Down", "plus", "minus", "f", "g", "z", "2", "3", "r", "b", "l", "question"],
    *["ctrl+z", "ctrl+y", "ctrl+equal", "ctrl+minus", "ctrl+0", "ctrl+n"],
]
EDITS = [
    *["1", "x", "minus", "braceright", "Return", "BackSpace", "Delete", "shift+Down", "shift+Tab"],
    *["ctrl+slash", "ctrl+x", "ctrl+v", "ctrl+z", "ctrl+z", "ctrl+z"],
]
# Random clicks must not write files outside the test's folder, so they stay out of the file picker.
LEADS_TO_FILES = {"File name", "Copy as PNG"}


@pytest.fixture
def sanitized(monkeypatch):
    if not os.path.exists(os.environ.get("GRIDSCOPE_SANITIZED", "")):
        pytest.skip("GRIDSCOPE_SANITIZED does not name a sanitized build")
    # The GL driver is unloaded before leaks are counted, which makes its own look like ours.
    monkeypatch.setenv("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1")
    return os.environ["GRIDSCOPE_SANITIZED"]


def test_start_drag_and_quit_are_clean(open_window, sanitized):
    window = open_window(program=sanitized)
    window.drag(window.point("gridDim.x slider", 0.3), window.point("gridDim.x slider", 1), steps=12)
    assert window.scene["grid"][0] == 2**31 - 1
    window.quit()


def random_gesture(window, chance):
    """One xdotool command after another, each an input event."""
    name = chance.choice(sorted(window.controls) or [None])
    place = window.at(window.point(name, chance.random(), chance.random()) if name else (9, 9))
    anywhere = window.at((chance.randrange(1300), chance.randrange(900)))
    kind = chance.random()
    fields = [
        name for name in window.controls if name.startswith(("gridDim", "blockDim", "data.", "shared", "reg"))
    ]
    if kind < 0.06 and "Editor" in window.controls:
        editor = window.at(window.point("Editor", chance.random(), 0.4 * chance.random()))
        return [editor, ["click", 1], *[["key", chance.choice(EDITS)] for _ in range(4)]]
    if kind < 0.1 and "Warps" in window.controls:
        return [
            window.at(window.point(chance.choice(["Launch", "Code", "Warps", "Occupancy", "printf"]))),
            ["click", 1],
        ]
    if kind < 0.3:
        return [place, ["click", 1]]
    if kind < 0.45 and fields:
        field = window.at(window.point(chance.choice(fields)))
        digits = [["key", "minus" if digit == "-" else digit] for digit in str(chance.choice(VALUES))]
        return [field, ["click", 1], *digits, ["key", "Return"]]
    if kind < 0.52 and "Use the nearest legal launch" in window.controls:
        return [window.at(window.point("Use the nearest legal launch")), ["click", 1]]
    if kind < 0.64:
        button = chance.choice([1, 1, 2, 3])
        return [place, ["mousedown", button], anywhere, place, anywhere, ["mouseup", button]]
    if kind < 0.76:
        return [
            chance.choice([place, anywhere]),
            *[["click", chance.choice([4, 4, 5])]] * chance.randint(1, 12),
        ]
    if kind < 0.96:
        return [["key", chance.choice(KEYS)] for _ in range(3)]
    if kind < 0.99:
        size = chance.choice([(1, 1), (1300, 2), (3, 900), (320, 240), (1024, 768), (1300, 900), (1300, 900)])
        return [["windowsize", window.id, *size]]
    window.minimize_and_restore()
    return []


def without_rest(command):
    """Left to itself, xdotool sleeps for a tenth of a second after a click."""
    return ["click", "--delay", 1, *command[1:]] if command[0] == "click" else command


def test_random_input_does_no_harm(open_window, sanitized):
    chance = random.Random(int(os.environ.get("GRIDSCOPE_RANDOM_SEED", "1")))
    window = open_window("--size", "1024x768", program=sanitized)
    sent = 0
    seen = set()
    while sent < EVENTS:
        gesture = (
            [["key", "Escape"]] if LEADS_TO_FILES & set(window.controls) else random_gesture(window, chance)
        )
        if gesture:
            xdotool(*(word for command in gesture for word in without_rest(command)))
        sent += len(gesture)
        window.sync(settled=False)
        seen |= set(window.controls)
    assert {
        "Lattice",
        "Memory",
        "Lanes",
        "Occupancy plot",
        "printf lines",
        "Spread",
        "Next",
        "Editor",
    } <= seen
    window.quit()
