"""Whole .cu files in the window."""

import pytest

PROGRAM = """#include <cstdio>
#include "size.h"
__global__ void hello() { printf("hi from %d\\n", threadIdx.x); }
__global__ void fill(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}
int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : N, *out;
  cudaMalloc(&out, n * sizeof(int));
  hello<<<1, 3>>>();
  printf("host first\\n");
  fill<<<n / 256, 256>>>(out, n);
  cudaDeviceSynchronize();
}
"""


@pytest.fixture
def homework(tmp_path):
    (tmp_path / "include").mkdir()
    (tmp_path / "include/size.h").write_text("#define N 1000\n")
    (tmp_path / "homework.cu").write_text(PROGRAM, newline="\r\n")
    return tmp_path / "homework.cu"


def test_the_presenter_goes_to_the_finding_and_keeps_the_headline(open_window, tmp_path):
    kernel = "__global__ void k(int* a) { a[threadIdx.x] = 70707; }"
    main = "int main() { int* a; cudaMalloc(&a, 4); k<<<1, 2>>>(a); }"
    (tmp_path / "long.cu").write_text("//\n" * 60 + kernel + "\n//" * 60 + "\n" + main)
    window = open_window("long.cu")
    window.key("F5")
    assert window.shows("70707")
    window.key("Escape")
    window.wheel("Editor", 50)
    window.click("Output pane")
    assert not window.shows("70707")
    window.key("F5")
    assert window.shows("70707") and window.shows("1 error") and window.shows("ended with status 0")


def test_launches_what_if_arguments_and_output(open_window, homework):
    window = open_window(homework, "-I", "include")
    assert window.shows("2 launches") and window.shows("Never written")
    window.click("Launch 2")
    assert (window.scene["grid"], window.scene["block"]) == ([3, 1, 1], [256, 1, 1])
    assert window.shows("grid = n / 256")
    window.hover("gridDim.x slider")
    window.key("Right")
    assert window.shows("What if: No problems found")
    window.click("Back to the program's launch")
    assert window.scene["grid"] == [3, 1, 1] and window.shows("Never written")
    window.enter("Arguments", 512)
    assert window.scene["grid"] == [2, 1, 1] and window.shows("No problems found")

    window.click("Output pane")
    assert window.shows("host first hi from 0") and window.shows("in any order")
    window.click("Output line 4")
    assert (window.scene["block"], window.scene["selection"]) == ([3, 1, 1], [2, 0, 0])


def test_the_presenter_steps_through_launches(open_window, homework):
    window = open_window(homework, "-I", "include")
    window.key("F5")
    window.click("Next launch")
    assert window.shows("launch 2 of 2") and window.scene["block"] == [256, 1, 1]
    window.wheel("gridDim.x slider", 1)
    window.click("Back to the program's launch")
    window.click("Previous launch")
    assert window.scene["block"] == [3, 1, 1]


def test_a_missing_header_is_named_and_the_kernels_are_offered(open_window, homework):
    window = open_window()
    window.key("ctrl+o")
    window.click("homework.cu")
    window.key("Return")
    assert window.shows("size.h")
    window.click("Run fill")
    assert "Lattice" in window.controls and "Value of n" in window.controls


def test_each_step_of_a_deck_follows_its_own_file(open_window, tmp_path):
    def save(name, number):
        (tmp_path / name).write_text(f"__global__ void k(int* a) {{\na[0] = {number};\n}}")

    save("one.cu", 70701)
    save("two.cu", 70702)
    window = open_window("one.cu")
    window.click("Deck")
    window.click("Add")
    window.key("ctrl+o")
    window.type("two.cu")
    window.key("Return")
    assert window.shows("70702")
    window.click("Step 1")
    assert window.shows("70701") and "Reload" not in window.controls
    save("one.cu", 70703)
    window.wait(lambda: window.shows("70703"))
    window.choose("File", "Save the code")
    window.key("Return")
    assert window.shows("one.cu exists")


def test_changes_on_disk_come_in_and_nothing_goes_out_unasked(open_window, homework):
    window = open_window(homework, "-I", "include", "--launch", 2)
    (homework.parent / "include/size.h").write_text("#define N 2048\n")
    window.wait(lambda: window.scene["grid"] == [8, 1, 1])

    window.click(window.point("Editor", 0.9, 0.5))
    window.key("ctrl+End")
    window.type("// mine")
    changed = PROGRAM.replace("n / 256, 256", "n / 128, 128")
    homework.write_text(changed)
    window.wait(lambda: window.shows("changed on disk"))
    assert window.shows("// mine") and window.scene["grid"] == [8, 1, 1]
    window.key("ctrl+s", "Return")
    assert homework.read_text() == changed and homework.with_suffix(".gridscope").exists()

    window.click("Reload")
    assert window.scene["grid"] == [16, 1, 1]
    window.key("ctrl+z")
    window.choose("File", "Save the code")
    window.key("Return")
    assert window.shows("Replace it?") and homework.read_text() == changed
    window.key("Return")
    assert homework.read_text() == PROGRAM + "// mine"


@pytest.mark.parametrize("name", ["hw.cpp", "k.txt"])
def test_code_opens_under_any_name(open_window, tmp_path, name):
    (tmp_path / name).write_text("__global__ void k(int* a) { a[threadIdx.x - 1] = 1; }")
    window = open_window()
    window.key("ctrl+o")
    window.type(name)
    window.key("Return")
    assert window.shows("Out of bounds")


def test_a_sampled_run_is_run_whole_on_a_click(open_window, tmp_path):
    (tmp_path / "long.cu").write_text("""int main() {
  unsigned sum = 0;
  for (unsigned i = 0; i < 3000000000u; i++) sum += i;
  printf("%u", sum);
}""")
    window = open_window("long.cu")
    window.click("Run it whole", settled=False)
    window.wait(lambda: "Cancel" in window.controls)
    window.wait(lambda: window.state["settled"] and "Run it whole" not in window.controls)
    window.click("Output pane")
    assert window.shows(str(3_000_000_000 * 2_999_999_999 // 2 % 2**32))
