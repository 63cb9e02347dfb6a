"""Runs clang-tidy on what has been compiled since it last passed: tidy.py JOBS TREE [--only TEXT] -- FLAGS

The build already knows which headers and flags each object depends on, so an object that is older than its
stamp needs no second look.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GENERATED = re.compile(r"/(generated|embedded_\w+\.dir)/")
INCLUDED = re.compile(r'^#include "(.*\.cpp)"', re.MULTILINE)


def units_in(tree):
    """Each C++ translation unit that is ours, with its object file."""
    for entry in json.loads((tree / "compile_commands.json").read_text()):
        if entry["file"].endswith((".cpp", ".cxx")) and not GENERATED.search(entry["file"]):
            yield Path(entry["file"]), Path(entry["directory"], entry["output"])


def members_of(unit):
    return [Path(name) for name in INCLUDED.findall(unit.read_text())] or [unit]


def is_newer(stamp, inputs):
    return stamp.exists() and all(
        path.exists() and path.stat().st_mtime_ns < stamp.stat().st_mtime_ns for path in inputs
    )


def check(source, built, options):
    stamp = built.with_name(f"{built.name}.{source.name}.tidy")
    if is_newer(stamp, [built, ROOT / ".clang-tidy", Path(__file__), Path(shutil.which("clang-tidy"))]):
        return None
    result = subprocess.run(
        ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", source, *options],
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main(arguments):
    parser = argparse.ArgumentParser()
    parser.add_argument("jobs", type=int)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--only", help="check one by one the source files whose paths match this")
    parser.add_argument("options", nargs="*", help="for clang-tidy")
    given = parser.parse_args(arguments)
    work = list(units_in(given.tree))
    if given.only:
        work = [(s, built) for unit, built in work for s in members_of(unit) if re.search(given.only, str(s))]
    with ThreadPoolExecutor(given.jobs) as pool:
        results = list(pool.map(lambda job: check(*job, given.options), work))
    print(f"{results.count(True)} clean, {results.count(False)} faulty, {results.count(None)} unchanged")
    return 0 if work and False not in results else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
