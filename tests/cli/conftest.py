import json
from pathlib import Path

import pytest
from check_reports import WARNINGS, Obstacle, errors, findings


@pytest.fixture(autouse=True)
def no_display(tmp_path, monkeypatch):
    """Every test here runs without a display, unless it asks for `display`."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))  # or Wayland finds its default socket


@pytest.fixture
def no_gpu(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "-1")


@pytest.fixture
def explain(gridscope):
    """The report of `explain --json`, once its exit status is seen to agree with it."""

    def run(*args):
        result = gridscope("explain", "--json", *args)
        assert result.stderr == ""
        report = json.loads(result.stdout)
        assert report["valid"] == (report["problems"] == [])
        assert result.returncode == (0 if report["valid"] else 1)
        return report

    return run


@pytest.fixture
def saved(tmp_path):
    """The path of a source, which is first saved if it is text or bytes."""

    def save(source, name="course/lab/work.cu"):
        if isinstance(source, Path):
            return source
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return path

    return save


@pytest.fixture
def check(gridscope, saved):
    """The report of `check --json`, once its exit status is seen to agree with it."""

    def run(source, *args):
        result = gridscope("check", saved(source), "--json", *args)
        assert result.returncode in (0, 1), result.stderr
        report = json.loads(result.stdout)
        for finding in findings(report):
            is_mild = finding["kind"] in WARNINGS or "All write the same value" in finding["message"]
            is_guess = "that gridscope guessed" in finding["message"]
            assert finding["severity"] == ("question" if is_guess else "warning" if is_mild else "error")
            assert finding["message"]
        assert result.returncode == (1 if errors(report) else 0)
        return report

    return run


@pytest.fixture
def obstacle(gridscope, saved):
    """The one message of a `check` that could not run the code to its end."""

    def run(source, *args):
        result = gridscope("check", saved(source), "--json", *args, timeout=60)
        assert result.returncode == 2, result.stdout[:2000] + result.stderr
        found = Obstacle.parse(result.stderr)
        report = json.loads(result.stdout)
        assert report["complete"] is False and report["error"]["line"] == found.line
        found.kind, found.report = report["error"]["kind"], report
        return found

    return run
