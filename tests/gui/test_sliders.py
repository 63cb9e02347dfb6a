"""The left panel, and what happens when the launch is illegal."""

import math

import pytest


def test_dragging_a_slider_redraws_the_lattice(open_window):
    window = open_window("--grid", "2,2", "--block", "2,2")
    assert "15" in window.labels() and "16" not in window.labels()
    window.drag(window.point("gridDim.x slider", 0.11), window.point("gridDim.x slider", 0.25))
    blocks = window.scene["grid"][0]
    assert 3 <= blocks <= 6
    assert {str(index) for index in range(blocks * 8)} <= set(window.labels())
    assert window.shows(f"{blocks * 8} threads recorded")


def test_a_slider_reaches_each_small_value_and_the_limit(open_window):
    window = open_window()
    left, top, right, bottom = window.controls["gridDim.x slider"]
    middle = (top + bottom) / 2
    window.hover((right - 20, middle))
    window.do("mousedown", 1)
    seen = set()
    for x in range(round((left + right) / 2) + 6, round(left), -2):
        window.do(*window.at((x, middle)))
        seen.add(window.scene["grid"][0])
    window.do(*window.at((right + 50, middle)), "mouseup", 1)
    assert set(range(1, 17)) <= seen
    assert window.scene["grid"][0] == 2**31 - 1


def test_wheel_and_arrow_keys_step_by_one(open_window):
    window = open_window("--grid", "1000,2", "--block", "4,3", "--at", "0,0")
    window.wheel("gridDim.x slider", 3)
    assert window.scene["grid"][0] == 1003
    window.key("Left")
    assert (window.scene["grid"][0], window.scene["selection"]) == (1002, [0, 0, 0])
    window.click("blockDim.y")
    window.key("Up", "Up", "Down")
    assert window.scene["block"][1] == 4


def test_a_bad_number_says_why_and_changes_nothing(open_window):
    window = open_window()
    window.click("gridDim.x")
    window.type("12.5")
    assert window.shows("is not a whole number")
    assert window.scene["grid"][0] == 3
    window.key("Return")
    assert window.shows("gridDim.x is unchanged")
    window.enter("gridDim.x", "1,024")
    assert window.scene["grid"][0] == 1024


def test_the_grid_fits_the_data_with_the_sum_shown(open_window):
    window = open_window()
    window.click("Grid fits data")
    window.enter("data.w", 1001)
    assert window.scene["grid"] == [math.ceil(1001 / 4), 2, 1]
    assert window.shows("(1001 + 4 - 1) / 4 = 251")
    window.click("Data follows")
    window.enter("blockDim.y", 7)
    assert window.scene["data"] == [1004, 14, 1]


def test_a_drag_is_one_step_of_undo(open_window):
    window = open_window()
    window.drag(window.point("blockDim.x slider", 0.3), window.point("blockDim.x slider", 0.6))
    dragged = window.scene["block"]
    assert dragged != [4, 3, 1]
    window.key("ctrl+z")
    assert window.scene["block"] == [4, 3, 1]
    window.click("Redo")
    assert window.scene["block"] == dragged


def test_an_illegal_launch_is_explained_and_cured(open_window):
    window = open_window("--grid", "2,2", "--block", "32,32")
    window.enter("blockDim.y", 33)
    for phrase in [
        "1,056 threads, which is 32 over the limit",
        '"invalid argument"',
        "invalid configuration argument",
    ]:
        assert window.shows(phrase)
    assert "Lattice" not in window.controls
    window.click("Use the nearest legal launch")
    assert window.scene["block"] == [32, 32, 1]
    assert "Lattice" in window.controls


def test_swapped_arguments_can_be_swapped_back(open_window):
    window = open_window("--grid", "256", "--block", "4096")
    window.click("Swap grid and block")
    assert (window.scene["grid"][0], window.scene["block"][0]) == (4096, 256)


def test_the_whole_launch_is_explained_and_copied(open_window):
    window = open_window()
    window.click("The whole launch")
    window.enter("sharedBytes", 512)
    window.click("A stream of its own")
    assert window.shows("kernel<<<grid, block, 512, stream>>>(data, width, height);")
    assert window.shows("if (x < width && y < height)")
    window.click("Numba")
    assert window.shows("kernel[grid, block, cuda.stream(), 512]")
    window.key("Escape")
    window.click("Copy")
    window.click("Deck")
    window.click("Caption")
    window.key("ctrl+v")
    assert (
        window.step["caption"]
        == "dim3 grid(3, 2);\ndim3 block(4, 3);\nkernel<<<grid, block, 512, stream>>>();"
    )


def test_an_older_device_has_lower_limits(open_window):
    window = open_window("--grid", "2", "--block", "1024")
    window.click("Device")
    window.type("1.3")
    window.click("1.3")
    assert window.shows("512 over the limit of 512")
    assert window.shows("1,024 > 512")


@pytest.mark.parametrize(("typed", "key"), [("5x", "Return"), ("7", "Escape"), ("5x", "Tab")])
@pytest.mark.parametrize(("tie", "field"), [("Grid fits data", "gridDim.x"), ("Data follows", "data.w")])
def test_typing_that_comes_to_nothing_keeps_the_tie(open_window, tie, field, typed, key):
    window = open_window()
    window.click(tie)
    scene = window.scene
    window.click(field)
    window.type(typed)
    window.key(key)
    assert window.scene == scene and window.shows("is unchanged") == (typed == "5x")
    window.enter("blockDim.x", 2)
    assert not window.shows("is unchanged")


def test_the_wheel_scrolls_a_panel_past_its_sliders(open_window):
    window = open_window("--size", "1280x560")
    scene, top = window.scene, window.controls["data.w"][1]
    for control in ("gridDim.z slider", "blockDim.z"):
        window.wheel(control, -1)
    assert window.scene == scene and window.controls["data.w"][1] < top
