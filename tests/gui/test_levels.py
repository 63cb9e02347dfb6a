"""Large launches, 3D and waves in the window."""

import pytest

LINE = ["--data", 1000000, "--block", 256]
IMAGE = ["--data", "1920x1080", "--block", "16x16"]
SOLID = ["--grid", "2,3,4", "--block", "3,2,4", "--view", "3d"]
VOLUME = ["--data", "256x256x256", "--block", "8x8x8", "--view", "3d"]


def index_of(window):
    (x, y, z), (width, height, _) = window.scene["selection"], window.scene["data"]
    return (z * height + y) * width + x


def pixels_high(window, label):
    return max(size for text, _, _, size in window.state["texts"] if text == label)


@pytest.mark.parametrize("launch", [LINE, IMAGE, SOLID, VOLUME], ids=["line", "image", "solid", "volume"])
def test_a_launch_opens_on_a_thread_that_can_be_read(open_window, gridscope, tmp_path, launch):
    window = open_window(*launch, "--size", "1280x720")
    index = str(index_of(window))
    assert window.shows("Selected thread") and window.shows("does work")
    assert index in window.labels() and index in window.labels("Memory") and pixels_high(window, index) >= 12
    window.key("F5")
    assert index in window.labels() and pixels_high(window, index) >= 28
    gridscope("export", *launch, "--live-text", "-o", tmp_path / "a.svg")
    assert f">{index}<" in (tmp_path / "a.svg").read_text()


def test_clicks_and_arrows_work_at_each_level_of_a_strip(open_window):
    window = open_window(*LINE, "--at", 512070)
    for action, x in [
        ("blockIdx 1", 256 + 70),
        ("Right", 512 + 70),
        ("warp 7", 512 + 224 + 6),
        ("Left", 512 + 192 + 6),
        ("704", 704),
        ("Left", 703),
        ("Up", 703),
        ("Left", 671),
        ("ctrl+Left", 415),
    ]:
        window.click(window.labels()[action]) if action in window.labels() else window.key(action)
        assert window.scene["selection"] == [x, 0, 0], action
    assert window.scene["viewpoint"]["flat"] is None


def test_the_overview_picks_blocks_and_the_wheel_goes_in_and_back_out(open_window):
    window = open_window(*IMAGE, "--at", "100,5")
    window.click(window.labels()["120 × 68 blocks"])
    x, y, _ = window.scene["selection"]
    assert (x % 16, y % 16) == (4, 5) and 700 < x < 1200 and 300 < y < 700
    window.key("Down")
    assert window.scene["selection"] == [x, y + 16, 0]
    window.click(window.labels()[str(index_of(window) + 1)])
    window.key("Down")
    assert window.scene["selection"] == [x + 1, y + 17, 0]
    window.wheel(window.labels()["120 × 68 blocks"], 3)
    assert window.scene["viewpoint"]["flat"] and not window.shows("around threadIdx")
    window.wheel("Lattice", -4)
    assert window.scene["viewpoint"]["flat"] is None and window.shows("around threadIdx")


def test_an_inner_thread_is_picked_in_the_opened_block(open_window):
    window = open_window(*SOLID, "--at", "0,2,4")
    window.click(window.labels()[str((6 * 6 + 3) * 6 + 1)])
    assert window.scene["selection"] == [1, 3, 6]


def test_a_change_of_view_is_animated_and_ends(open_window):
    window = open_window()
    seen = set()
    for _ in range(20):  # on a busy machine, one frame can outlast the motion
        window.key("2")
        window.do("key", "3", settled=False)
        window.wait(lambda: seen.add(window.labels().get("x")) or window.state["settled"])
        if len(seen) > 2:
            break
    assert len(seen) > 2 and window.scene["viewpoint"]["yaw"] == 0.55


def test_a_gpu_is_found_by_name_and_its_waves_are_shown(open_window):
    window = open_window("--tab", "occupancy", "--grid", 41, "--block", 1024)
    window.click("Choose device")
    window.type("colab")
    assert "T4" in window.controls and "H100" not in window.controls
    window.click("T4")
    window.click("Waves")
    assert (
        window.scene["capability"] == "7.5"
        and window.shows("41 blocks in 2 waves")
        and window.shows("39 SMs idle")
    )
    window.enter("SMs", 41)
    assert window.shows("Every wave is full")
    window.enter("shared", 60000)
    assert window.shows("the launch fails")
    window.click("Opt in above 48 KiB")
    assert window.shows("41 blocks in 1 wave")
