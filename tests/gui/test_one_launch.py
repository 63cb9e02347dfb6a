"""With a program open, every tab of the window is about its launch."""

import pytest

PROGRAM = """__global__ void stage(int* out, int n) {
  __shared__ int tile[12288];
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  tile[threadIdx.y * blockDim.x + threadIdx.x] = x;
  if (x < n && y < n) out[y * n + x] = 1;
}
int main() {
  int* out;
  cudaMalloc(&out, 64 * 64 * sizeof(int));
  stage<<<dim3(2, 8), dim3(32, 8)>>>(out, 64);
}
"""
OTHER = """__global__ void k(int* a) { a[threadIdx.x] = 1; }
int main() { int* a; cudaMalloc(&a, 28); k<<<1, 7>>>(a); }
"""


@pytest.fixture
def window(open_window, tmp_path):
    (tmp_path / "stage.cu").write_text(PROGRAM)
    return open_window("stage.cu", "--gpu", "t4")


def test_each_tab_names_the_kernel_and_occupancy_counts_its_shared_memory(window):
    for tab in ["Launch", "Warps", "printf"]:
        window.click(tab)
        assert window.shows("4,096 threads of stage") and window.scene["grid"] == [2, 8, 1], tab
    window.click("Occupancy")
    assert window.shows("Each SM holds 1 block")


def test_a_what_if_keeps_its_coverage_and_ends_with_its_program(window):
    window.enter("blockDim.x", 8)
    window.enter("blockDim.y", 32)
    assert window.scene["grid"] == [8, 2, 1]
    window.click("Editor")
    window.key("ctrl+a")
    window.paste(OTHER)
    assert (window.scene["grid"], window.scene["block"]) == ([1, 1, 1], [7, 1, 1])


def test_warps_describes_the_block_that_it_outlines(open_window):
    window = open_window("--data", "1000,1000", "--block", "16,16", "--at", "500,500")
    for field, value in [("blockDim.y", 1), ("blockDim.x", 256), ("data.h", 1), ("data.w", 1000000)]:
        window.enter(field, value)
    window.click("Warps")
    x, y, _ = window.scene["selection"]
    assert y == 0 and window.shows(f"block {x // 256} unrolled")


def test_a_slice_does_not_hide_the_next_launch(open_window):
    window = open_window("--grid", "2,2,4", "--block", "2,2,2", "--view", "3d")
    whole = window.scene
    window.drag(window.point("slice z", 0.02), window.point("slice z", 0.9))
    assert window.scene != whole
    window.enter("gridDim.x", 3)
    window.enter("gridDim.x", 2)
    assert window.scene == whole


def test_an_arrow_key_after_go_to_moves_the_selection(open_window):
    window = open_window()
    window.enter("gridDim.x", 4)
    window.hover("gridDim.x slider")
    window.key("g")
    window.type("1,1")
    window.key("Return", "Right")
    assert (window.scene["grid"], window.scene["selection"]) == ([4, 2, 1], [2, 1, 0])


def test_go_to_says_how_it_read_a_comma(open_window):
    window = open_window("--data", "1920,1080", "--block", "16,16")
    window.enter("Go to", "9,700")
    assert window.scene["selection"] == [9, 700, 0] and window.shows("9700")


@pytest.mark.parametrize("way", ["z", "double click"])
def test_levels_in_3d_can_be_zoomed(open_window, way):
    window = open_window("--data", "256,256,256", "--block", "8,8,8", "--view", "3d", "--at", "9,9,9")
    before = window.scene["viewpoint"]
    if way == "z":
        window.key("z")
    else:
        window.hover(window.point("Lattice", 0.25, 0.5))
        window.do("click", "--repeat", 2, "--delay", 30, 1)
    assert window.scene["viewpoint"] != before
