"""How to compare a program's output with what gpu/record_outputs.py recorded on an H100."""

import re
from pathlib import Path


def program_name(source: Path) -> str:
    return f"{source.parent.name}/{source.stem}"


def other_units(source: Path) -> list[Path]:
    """Those in a folder of the program's name."""
    return sorted(source.with_suffix("").glob("*.c*"))


def comparable(source: Path, output: str) -> list[str]:
    """The lines that hold no timing. Threads print in any order, but runtime_*.cu have one at most."""
    lines = [line for line in output.splitlines() if not re.search("[tT]ime", line)]
    return lines if source.name.startswith("runtime_") else sorted(lines)


def recorded(source: Path) -> list[str]:
    return comparable(source, source.with_suffix(".out").read_text(encoding="utf-8"))
