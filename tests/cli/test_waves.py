"""GPUs by name, waves, and the opt-in to more shared memory."""

import json

import pytest

# From NVIDIA's data sheets.
GPUS = {
    "Jetson Nano": ("5.3", 1),
    "P100": ("6.0", 56),
    "gtx-1080": ("6.1", 20),
    "Tesla V100": ("7.0", 80),
    "t4": ("7.5", 40),
    "RTX 2080 Ti": ("7.5", 68),
    "a100": ("8.0", 108),
    "rtx3060": ("8.6", 28),
    "NVIDIA GeForce RTX 3080": ("8.6", 68),
    "rtx3090": ("8.6", 82),
    "L4": ("8.9", 58),
    "rtx4090": ("8.9", 128),
    "h100": ("9.0", 132),
    "rtx5090": ("12.0", 170),
}


def dealt_out(blocks, sms, room):
    """The blocks on each SM in each wave, by dealing them one at a time."""
    waves = []
    for _ in range(blocks):
        if not waves or min(waves[-1]) == room:
            waves.append([0] * sms)
        waves[-1][waves[-1].index(min(waves[-1]))] += 1
    return waves


@pytest.mark.parametrize("name", GPUS)
@pytest.mark.parametrize(("grid", "block"), [(133, 1024), (3907, 256)])
def test_waves_agree_with_dealing_the_blocks_out(explain, name, grid, block):
    report = explain("--gpu", name, "--grid", grid, "--block", block)
    capability, sms = GPUS[name]
    room = report["occupancy"]["blocks_per_sm"]
    waves = dealt_out(grid, sms, room)
    assert report["arch"] == capability
    assert report["waves"] == {
        "sms": sms,
        "blocks_per_wave": sms * room,
        "count": len(waves),
        "last_wave_blocks": sum(waves[-1]),
        "last_wave_idle_sms": waves[-1].count(0),
    }


def test_sms_sets_the_number_alone_and_is_stored(explain, gridscope, tmp_path):
    flags = ["--gpu", "t4", "--sms", 7, "--grid", 100, "--block", 1024]
    gridscope("export", *flags, "-o", tmp_path / "a.gridscope")
    report = explain(tmp_path / "a.gridscope")
    assert (report["arch"], report["gpu"], report["waves"]["count"]) == ("7.5", "T4", 15)
    assert "model" in gridscope("explain", *flags).stdout
    assert "waves" not in explain(tmp_path / "a.gridscope", "--arch", "8.0")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--gpu", "t5"], "T4"),
        (["--sms", 0], "at least 1"),
        (["--gpu", "t4", "--arch", "9.0"], "capability 7.5"),
    ],
)
def test_bad_devices_are_refused(gridscope, flags, cause):
    result = gridscope("explain", *flags)
    assert result.returncode == 2 and cause in result.stderr


@pytest.mark.parametrize(
    ("flags", "sms"), [([], 132), (["--gpu", "rtx3080"], 68), (["--arch", "7.5"], 40), (["--sms", 3], 3)]
)
def test_a_program_sees_the_chosen_number_of_sms(gridscope, saved, flags, sms):
    source = """int main() {
      cudaDeviceProp p;
      cudaGetDeviceProperties(&p, 0);
      printf("[%d]", p.multiProcessorCount);
    }"""
    assert f"[{sms}]" in json.dumps(json.loads(gridscope("check", saved(source), "--json", *flags).stdout))


def test_an_h100_holds_three_blocks_of_64_kib_if_they_opt_in(explain):
    flags = ["--block", 128, "--shared", 65536]
    assert not explain(*flags)["valid"]
    assert explain(*flags, "--shared-opt-in")["occupancy"]["blocks_per_sm"] == 3


@pytest.mark.parametrize(
    ("arch", "kib"), [("6.1", 48), ("7.0", 96), ("7.5", 64), ("8.0", 163), ("8.6", 99), ("9.0", 227)]
)
def test_the_opt_in_reaches_the_capabilitys_limit(explain, arch, kib):
    assert [
        explain("--arch", arch, "--shared-opt-in", "--shared", 1024 * kib + over)["valid"] for over in (0, 1)
    ] == [True, False]


def test_a_figure_shows_the_last_waves_idle_sms(gridscope, tmp_path):
    flags = ["--gpu", "h100", "--grid", 133, "--block", 1024, "--regs", 64, "--tab", "occupancy"]
    gridscope("export", *flags, "--live-text", "-o", tmp_path / "a.svg")
    svg = (tmp_path / "a.svg").read_text()
    assert all(
        words in svg for words in ["133 blocks in 2 waves", "131 SMs idle", "twice as long", "a model"]
    )
