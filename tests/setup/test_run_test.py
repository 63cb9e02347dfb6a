"""./run test: every failure counts, the user's screen is left alone, and no skip goes unseen."""

import os
import time

import pytest
import skips
from checkout import stand_in


@pytest.mark.parametrize(
    "tool", ["clang-format", "run-clang-tidy", "shellcheck", "actionlint", "ruff", "ctest", "python"]
)
def test_any_failing_step_fails_the_run_after_the_rest(checkout, tool):
    assert "FAILED" in checkout.run("test", FAIL=tool, status=1).stdout
    assert len(checkout.calls("ctest")) == 2


@pytest.mark.parametrize("tool", ["emcmake", "npm", "prettier", "eslint", "tsc", "clang-tidy"])
def test_a_failing_step_for_the_browser_does_too(checkout, tool):
    assert "FAILED" in checkout.run("test", FAIL=tool, status=1).stdout
    assert len(checkout.calls("ctest")) == 2


def test_a_failed_build_fails_the_run(checkout):
    checkout.run("test", FAIL_BUILD="1", status=2)
    assert checkout.calls("ctest") == []


def test_both_trees_are_built_and_tested(checkout):
    result = checkout.run("test")
    assert checkout.installed() == ["build", "test-tools", "web", "binaryen"]
    *_, plain, sanitized = checkout.configurations()
    assert plain["GRIDSCOPE_TESTS"] == plain["GRIDSCOPE_WERROR"] == sanitized["GRIDSCOPE_SANITIZE"] == "ON"
    assert f"sanitized={checkout.root}/build/sanitized/bin/gridscope" in result.stdout


def test_arguments_go_to_ctest_and_skip_the_lint(checkout):
    checkout.run("test", "-L", "cli")
    assert [call[-2:] for call in checkout.calls("ctest")] == [["-L", "cli"]]
    assert checkout.calls("run-clang-tidy") == []


def test_without_xvfb_there_is_no_display(checkout):
    result = checkout.run("test", DISPLAY=":0")
    assert "display=none" in result.stdout
    assert "no Xvfb" in result.stderr


def test_xvfb_picks_the_display_and_is_stopped(checkout):
    stand_in(
        checkout.bin / "Xvfb", "echo 57 >&3; trap 'touch \"$LOG.stopped\"; kill $!' TERM; sleep 60 & wait"
    )
    assert "display=:57" in checkout.run("test", DISPLAY=":0").stdout
    assert "1920x1080x24" in checkout.calls("Xvfb")[0]
    deadline = time.monotonic() + 10
    while not os.path.exists(f"{checkout.log}.stopped"):
        assert time.monotonic() < deadline, "Xvfb was left running"
        time.sleep(0.01)


def test_an_xvfb_that_dies_fails_the_run(checkout):
    checkout.add("Xvfb", "exit 1")
    assert "Xvfb did not start" in checkout.run("test", status=2).stderr


@pytest.mark.parametrize(
    ("user", "sudo", "installs"), [(0, "exit 1", True), (1000, 'shift; "$@"', True), (1000, "exit 1", False)]
)
def test_missing_packages_are_installed_only_without_a_password(checkout, user, sudo, installs):
    stand_in(checkout.bin / "apt-get")
    checkout.add_real("true")
    checkout.add("dpkg-query", "[[ $4 == xdotool ]] || echo installed")
    checkout.add("id", f"echo {user}")
    checkout.add("sudo", sudo)
    result = checkout.run("test")
    requests = [call[-2:] for call in checkout.calls("apt-get") if "install" in call]
    assert requests == ([["--no-install-recommends", "xdotool"]] if installs else [])
    assert ("sudo apt-get install xdotool" in result.stderr) != installs


@pytest.mark.parametrize("ci", ["true", ""])
@pytest.mark.parametrize(
    ("label", "status", "output", "listed", "allowed"),
    [
        ("unit", "run", "[  PASSED  ] 1 test.", "Nothing was skipped", True),
        ("gpu", "notrun", "a.cpp:9: Skipped\nno driver\n", "SKIPPED suite: no driver", True),
        ("render", "notrun", "a.cpp:9: Skipped\nno display\n", "SKIPPED suite: no display", False),
        ("render", "run", "a.cpp:9: Skipped\nno display\n", "SKIPPED suite: no display", False),
        ("unit", "disabled", "", "SKIPPED suite: not run", False),
        ("gui", "run", "SKIPPED [3] test_a.py:4: needs xclip\n", "SKIPPED test_a.py:4: needs xclip", False),
        ("gui", "run", "SKIPPED [1] test_a.py:8: needs a GPU\n", "SKIPPED test_a.py:8: needs a GPU", True),
    ],
)
def test_skips_are_listed_and_ci_allows_only_gpu_ones(
    tmp_path, monkeypatch, capsys, ci, label, status, output, listed, allowed
):
    results = tmp_path / "results.xml"
    results.write_text(
        f'<testsuite><testcase name="suite" status="{status}">'
        f'<properties><property name="cmake_labels" value="{label}"/></properties>'
        f"<system-out>{output}</system-out></testcase></testsuite>"
    )
    monkeypatch.setenv("CI", ci)
    assert skips.main([results]) == (1 if ci and not allowed else 0)
    assert listed in capsys.readouterr().out
