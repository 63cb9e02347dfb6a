"""Times grading a class of 200 on the tiled multiply: grading_time.py PROGRAM"""

import csv
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLUTION = Path(__file__).resolve().parents[2] / "app/lessons/exercises/multiply.cu"
CLASS_SIZE = 200


def one_in_twenty(right: str) -> list[str]:
    """Fourteen that pass, then races, a syntax error, an empty file and an endless loop."""
    racy = right.replace("__syncthreads();", "")
    endless = right.replace("__syncthreads();", "while (threadIdx.x < 99) {}")
    return [*[right] * 14, *[racy] * 3, right.replace(";", ""), "", endless]


def main() -> None:
    texts = one_in_twenty(SOLUTION.read_text())
    with tempfile.TemporaryDirectory() as folder:
        for number in range(CLASS_SIZE):
            text = texts[number % len(texts)]
            Path(folder, f"student{number}.cu").write_text(text and f"{text}// student {number}\n")
        grades = Path(folder, "grades.csv")
        start = time.perf_counter()
        command = [sys.argv[1], "grade", folder, "--solution", str(SOLUTION), "--csv", str(grades)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
        elapsed = time.perf_counter() - start
        rows = list(csv.DictReader(grades.read_text(encoding="utf-8-sig").splitlines()))
    passed = sum(row["score"] == row["max_score"] for row in rows)
    print(f"{len(rows)} submissions in {elapsed:.1f} s; {passed} passed every case")


if __name__ == "__main__":
    main()
