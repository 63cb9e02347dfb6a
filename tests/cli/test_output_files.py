"""No command replaces someone's work, and no figure or link gives an answer away unasked."""

import base64
import json
import re
import zlib
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[1] / "data"
REVERSE = DATA / "exercises/reverse.cu"
SOLVED = REVERSE.read_text(encoding="utf-8")
WRITES_A_FILE = '#include <cstdio>\nint main() { fputs("new", fopen("notes.txt", "w")); }\n'


@pytest.fixture
def run(gridscope, tmp_path):
    return lambda *words: gridscope(*words, cwd=tmp_path)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("flag", ["--csv", "--gradescope"])
def test_a_forgotten_name_does_not_cost_a_submission(run, saved, tmp_path, flag):
    submissions = [saved(SOLVED, f"subs/{name}.cu") for name in ("ann", "bo")]
    before = files_in(tmp_path)
    result = run("grade", "--solution", REVERSE, flag, *submissions)
    assert result.returncode == 2 and "ann.cu" in result.stderr and files_in(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("lab.cu", "exercise square -o lab.cu"),
        ("lab.gridscope", "exercise square -o lab.gridscope"),
        ("talk.gridscope", "export --grid 2 -o talk.gridscope"),
        ("drawn.svg", "export -o drawn.svg"),
        ("photo.png", "export -o photo.png"),
        ("paper.pdf", "export -o paper.pdf"),
        ("week.pptx", "export --lesson warps -o week.pptx"),
        ("marks.csv", "grade solved.cu --solution solved.cu --csv marks.csv"),
        ("roster.json", "grade solved.cu --solution solved.cu --gradescope roster.json"),
        ("notes.txt", "check writes.cu --save-files ."),
    ],
)
def test_a_file_of_someones_is_replaced_only_by_force(run, saved, name, command):
    saved(SOLVED, "solved.cu"), saved(WRITES_A_FILE, "writes.cu")
    talk = {"format": "gridscope", "steps": [{"caption": "An hour of my work"}]}
    own = json.dumps(talk) if name.endswith(".gridscope") else "An hour of my work"
    path = saved(own, name)
    result = run(*command.split())
    assert (result.returncode, path.read_text()) == (2, own) and "--force" in result.stderr
    assert run(*command.split(), "--force").returncode == 0 and path.read_bytes() != own.encode()
    assert run(*command.split()).returncode == 0, "what a command wrote, it may write again"


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf", "a.pptx", "a.gridscope"])
@pytest.mark.parametrize("flags", [[], ["--blank"]])
def test_a_build_script_makes_its_figures_again_on_another_machine(run, tmp_path, monkeypatch, name, flags):
    assert run("export", "--grid", 2, *flags, "-o", name).returncode == 0
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "elsewhere"))
    assert run("export", "--grid", 3, *flags, "-o", name).returncode == 0


def test_a_students_copy_is_made_again_until_someone_writes_in_it(run, tmp_path):
    lab = tmp_path / "lab.cu"
    assert run("exercise", "stencil", "-o", lab).returncode == 0
    assert run("exercise", "square", "-o", lab).returncode == 0
    lab.write_text(lab.read_text().replace("{\n", "{\n  int mine = 1;\n", 1))
    assert run("exercise", "square", "-o", lab).returncode == 2 and "mine" in lab.read_text()


def test_a_score_that_was_changed_by_hand_stays(run, saved, tmp_path):
    command = ["grade", saved(SOLVED, "ann.cu"), "--solution", REVERSE, "--csv", "marks.csv"]
    run(*command)
    marks = tmp_path / "marks.csv"
    marks.write_bytes(marks.read_bytes().replace(b",4,4,", b",3,4,"))
    assert run(*command).returncode == 2 and b",3,4," in marks.read_bytes()


@pytest.mark.parametrize("kind", ["png", "svg", "pdf"])
@pytest.mark.parametrize("flags", [[REVERSE], ["--blank"]])
def test_a_figure_carries_a_solution_or_a_blanks_answers_only_when_asked(run, kind, flags):
    for more, reopens in [([], False), (["--scene"], True)]:
        assert run("export", *flags, *more, "-o", f"a.{kind}").returncode == 0
        assert (run("explain", f"a.{kind}").returncode == 0) == reopens


def test_a_figure_of_a_solution_does_not_draw_its_hidden_cases(run, saved, tmp_path):
    solved = "// BEGIN SOLUTION\n*a = 4242;\n// END SOLUTION\n"
    short = "// HIDDEN CASE 98765\n__global__ void k(int* a) {\n" + solved + "}\n"
    run("export", saved(short), "--live-text", "-o", "a.svg")
    figure = (tmp_path / "a.svg").read_text()
    assert "4242" in figure and "98765" not in figure
    run("export", saved(short), "--live-text", "--blank", "-o", "a.svg")
    figure = (tmp_path / "a.svg").read_text()
    assert "__global__" in figure and "4242" not in figure


def test_a_link_to_a_solved_copy_shares_the_blank_unless_asked(run, tmp_path):
    def shared(*flags):
        digits = run("link", "lab.cu", "--site", "https://example.org/", *flags).stdout.split("#scene=1.")[1]
        unpacker = zlib.decompressobj(zdict=(DATA / "links/dictionary-1.txt").read_bytes())
        return unpacker.decompress(base64.urlsafe_b64decode(digits.strip() + "==")).decode()

    run("exercise", REVERSE, "-o", "lab.cu")
    lab = tmp_path / "lab.cu"
    lab.write_text(re.sub(r"(void reverse.*\n)", r"\1  out[0] = in[n - 1];  // tested\n", lab.read_text()))
    assert "Reverse an array" in shared() and "tested" not in shared()
    assert "tested" in shared("--with-answer")
