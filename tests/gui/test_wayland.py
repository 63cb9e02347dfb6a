"""The window under a headless Wayland compositor."""

import os
import shutil
import subprocess
import tempfile
import time

import pytest
from PIL import Image


@pytest.fixture
def wayland(monkeypatch):
    """Starts a compositor whose screen has this many points, each of `scale` pixels."""
    if shutil.which("weston") is None:
        pytest.skip("weston is not installed")
    compositors = []
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.delenv("DISPLAY", raising=False)

        def start(width, height, scale):
            options = [
                f"--width={width}",
                f"--height={height}",
                f"--scale={scale}",
                "--socket=test",
                "--no-config",
            ]
            command = ["weston", "--backend=headless-backend.so", "--use-pixman", *options]
            compositors.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            while not os.path.exists(f"{folder}/test"):
                assert compositors[-1].poll() is None, "weston did not start"
                time.sleep(0.02)
            monkeypatch.setenv("WAYLAND_DISPLAY", "test")

        yield start
        for compositor in compositors:
            compositor.terminate()
            compositor.wait()


@pytest.mark.parametrize("scale", [1, 2])
def test_the_window_opens_within_the_screen_and_names_itself(gridscope, wayland, tmp_path, scale):
    wayland(1280, 720, scale)
    result = gridscope("--screenshot", tmp_path / "window.png", env=os.environ | {"WAYLAND_DEBUG": "1"})
    assert result.returncode == 0, result.stderr[-2000:]
    assert 'set_app_id("gridscope")' in result.stderr
    picture = Image.open(tmp_path / "window.png")
    assert 1000 * scale < picture.width <= 1280 * scale and picture.height < 720 * scale
    assert len(picture.getcolors(10**7)) > 200


def test_without_a_compositor_x11_is_tried(gridscope, display, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("XDG_SESSION_TYPE", "wayland")
    monkeypatch.setenv("WAYLAND_DISPLAY", "gone")
    assert gridscope("--screenshot", tmp_path / "window.png").returncode == 0
