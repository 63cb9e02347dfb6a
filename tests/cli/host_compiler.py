"""Asks the host's C++ compiler what a source prints, and which of its lines do not compile."""

import os
import re
import subprocess

COMPILER = [
    os.environ.get("GRIDSCOPE_CXX", "c++"),
    "-std=c++20",
    "-fwrapv",
    "-fsigned-char",
    "-w",
    "-x",
    "c++",
]


def host_output(source):
    binary = source.with_suffix(".host")
    subprocess.run([*COMPILER, source, "-o", binary], check=True)
    return subprocess.run([binary], check=True, capture_output=True, encoding="utf-8").stdout


def refused_lines(source):
    """Those with an error, or that ask for an instance of a template that has one."""
    result = subprocess.run(
        [*COMPILER, "-fsyntax-only", source],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    place = re.escape(str(source)) + r":(\d+):\d+: +(?:error|required from here)"
    return {int(line) for line in re.findall(place, result.stderr)}
