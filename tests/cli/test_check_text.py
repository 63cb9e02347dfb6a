"""Text as slides and old editors leave it, and text on its way to a terminal."""

import json

import pytest


def program(body):
    return f"#include <cstdio>\nint main() {{\n{body}\n}}\n"


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_no_control_character_that_a_program_prints_reaches_the_terminal(gridscope, saved, flags):
    source = program('for (int c = 0x80; c < 0xA0; ++c) printf("%c%c %c ", 0xC2, c, c);\nprintf("\\33é");')
    text = gridscope("check", saved(source), *flags).stdout
    assert not [c for c in text if "\x7f" <= c < "\xa0" or c == "\x1b"]
    assert "é" in (json.dumps(json.loads(text), ensure_ascii=False) if flags else text)


@pytest.mark.parametrize("words", ["Don't do this", 'a "b', "use @ or `"])
def test_an_error_directive_is_quoted_as_written(gridscope, saved, words):
    assert (
        gridscope("check", saved(f"#error {words}\nint main() {{}}"))
        .stderr.rstrip()
        .endswith(f"#error {words}")
    )


@pytest.mark.parametrize(
    ("comment", "warns"),
    [
        (b"// C:\\", True),
        (b"// C:\\ ", True),
        ("// 表".encode("shift_jis"), True),
        ("// 功".encode("big5"), True),
        (b"// /\\\n// \\/", False),
        (b"// blank \\\n", False),
        (b"/* // \\ */", False),
    ],
)
def test_a_comment_that_swallows_a_line_is_a_warning(gridscope, saved, comment, warns):
    source = program('COMMENT\nprintf("ran");').encode().replace(b"COMMENT", comment)
    result = gridscope("check", saved(source))
    assert result.returncode == 0
    assert ("work.cu:3: warning: This // comment" in result.stdout) == warns == ("ran" not in result.stdout)


def test_the_warning_comes_with_the_error_that_it_causes(gridscope, saved):
    result = gridscope("check", saved(program("// size \\\nint n = 1;\nreturn n;")))
    assert result.returncode == 2 and "work.cu:3: warning" in result.stderr


def test_a_vertical_tab_ends_a_line(gridscope, saved):
    source = program('// from a slide\nprintf("ran");\noops;').replace("\n", "\v")
    assert "work.cu:5:" in gridscope("check", saved(source)).stderr
