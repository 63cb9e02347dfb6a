"""clang-tidy is run again on whatever was compiled again, or failed."""

import json
import os

import tidy
from checkout import stand_in


def test_only_what_passed_and_has_not_changed_is_left_out(tmp_path, monkeypatch):
    log = tmp_path / "log"
    stand_in(tmp_path / "bin/clang-tidy", '! grep -q faulty "$3"')
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("LOG", str(log))
    entries = [{"directory": str(tmp_path), "file": f"{tmp_path}/{n}.cpp", "output": f"{n}.o"} for n in "ab"]
    (tmp_path / "compile_commands.json").write_text(json.dumps(entries))

    def build(name, text):
        (tmp_path / f"{name}.cpp").write_text(text)
        (tmp_path / f"{name}.o").write_text(text)

    def run():
        log.write_text("")
        status = tidy.main(["1", str(tmp_path)])
        return status, [line.split("\t")[3][-5] for line in log.read_text().splitlines()]

    build("a", "clean")
    build("b", "faulty")
    for file in [*tmp_path.glob("*.o"), tmp_path / "bin/clang-tidy"]:
        os.utime(file, (0, 0))
    assert run() == (1, ["a", "b"])
    assert run() == (1, ["b"])
    build("a", "faulty")
    build("b", "clean")
    assert run() == (1, ["a", "b"])
