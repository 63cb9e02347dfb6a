"""./run builds only when it must, and then gets out of the way."""

import os
import time

import pytest


def test_stdout_holds_only_the_programs_output(checkout):
    result = checkout.run("explain", "--grid", "3 2", "")
    assert result.stdout.splitlines() == [str(checkout.folder), "explain", "--grid", "3 2", ""]
    assert "micromamba at work" in result.stderr
    assert "cmake at work" in result.stderr


def test_stdin_and_exit_status_belong_to_the_program(checkout):
    cmake = checkout.stand_ins / "cmake"
    cmake.write_text(cmake.read_text() + "cat >/dev/null\n")
    assert checkout.run(stdin="typed", PROGRAM_STATUS="7", status=7).stdout.endswith("typed")


def test_a_second_start_does_nothing_and_says_nothing(checkout):
    checkout.run()
    assert checkout.run().stderr == ""
    assert checkout.log.read_text() == ""


@pytest.mark.parametrize("name", ["app/main.cpp", "kernels/new.cu", "shaders/new.frag", "CMakeLists.txt"])
def test_an_edit_is_built(checkout, name):
    checkout.run()
    (checkout.root / name).touch()
    os.utime(checkout.root / name, (time.time() + 5,) * 2)
    checkout.run()
    assert len(checkout.builds()) == 1
    assert checkout.installed() == []


def test_a_deleted_program_is_built_again(checkout):
    checkout.run()
    (checkout.root / "build/bin/gridscope").unlink()
    checkout.run()
    assert len(checkout.builds()) == 1


def test_a_failed_build_never_starts_the_old_program(checkout):
    checkout.run()
    os.utime(checkout.root / "build/built", (0, 0))
    for _ in range(2):
        result = checkout.run(FAIL_BUILD="1", status=2)
        assert result.stdout == ""
        assert "the build failed" in result.stderr


def test_a_failed_configure_step_is_repeated(checkout):
    assert "could not configure" in checkout.run(FAIL="cmake", status=2).stderr
    checkout.run()
    assert len(checkout.configurations()) == 1


def test_a_link_to_run_finds_the_checkout(checkout):
    real = checkout.root
    checkout.root = checkout.bin
    (checkout.bin / "run").symlink_to(real / "run")
    checkout.run()
    assert (real / "build/bin/gridscope").exists()


@pytest.mark.parametrize(
    ("cores", "gibibytes", "variables", "jobs"),
    [(16, 8, {}, 4), (2, 64, {}, 2), (4, 1, {}, 1), (16, 8, {"CMAKE_BUILD_PARALLEL_LEVEL": "9"}, 9)],
)
def test_jobs_are_limited_by_cores_and_memory(checkout, cores, gibibytes, variables, jobs):
    checkout.set_size(cores, gibibytes)
    checkout.run(**variables)
    [build] = checkout.builds()
    assert build[build.index("--parallel") + 1] == str(jobs)


@pytest.mark.parametrize(
    ("machine", "compiler"),
    [
        ("Linux x86_64", "x86_64-conda-linux-gnu-g++"),
        ("Linux aarch64", "aarch64-conda-linux-gnu-g++"),
        ("Darwin arm64", "clang++"),
    ],
)
def test_the_compiler_suits_the_platform(checkout, machine, compiler):
    checkout.add("uname", f"echo {machine}")
    checkout.run()
    assert checkout.configurations()[0]["CMAKE_CXX_COMPILER"] == str(checkout.envs / "build/bin" / compiler)


def test_an_unknown_platform_is_told_what_to_do(checkout):
    checkout.add("uname", "echo MINGW64_NT x86_64")
    assert "WSL2" in checkout.run(status=2).stderr


def test_a_mac_without_the_command_line_tools_is_told_so(checkout):
    checkout.add("uname", "echo Darwin arm64")
    checkout.add("xcode-select", "exit 2")
    assert "xcode-select --install" in checkout.run(status=2).stderr
    assert checkout.installed() == []
