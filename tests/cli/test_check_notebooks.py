"""Which of a notebook's cells make its program, and with which macros."""

import json

import pytest

SHOW_N = '#ifndef N\n#define N 8\n#endif\nint main() { printf("%d", N); }'
CALLER = 'int value();\nint main() { printf("%d", value()); }'


def save(name, group, code):
    return f"%%cuda_group_save -n {name} -g {group}\n{code}"


def value(group, result):
    return save("value.cu", group, f"int value() {{ return {result}; }}")


def says(word):
    return f'%%cuda\nint main() {{ printf("{word}"); }}'


NOTEBOOKS = {
    "a macro of a magic": (['%%cuda -c "-O3 -DN=64"\n' + SHOW_N], "64"),
    "a macro in two words": (['%%cuda --compiler-args="-D N=64"\n' + SHOW_N], "64"),
    "a macro with no value": (['%%cuda -c "-DN"\n' + SHOW_N], "1"),
    "a macro of nvcc": (["%%writefile a.cu\n" + SHOW_N, "!nvcc -DN=3 b.cu\n!nvcc -DN=64 a.cu -o a"], "64"),
    "a macro of a group": (
        [value("one", "N"), save("main.cu", "one", CALLER), '%cuda_group_run -g one -c "-DN=64"'],
        "64",
    ),
    "a file of the same name in another group": (
        [value("one", 1), value("two", 2), save("main.cu", "one", CALLER), "%cuda_group_run -g one"],
        "1",
    ),
    "the group that is run": (
        [value("one", 1), save("main.cu", "one", CALLER), value("two", 2), save("main.cu", "two", CALLER)]
        + ["%cuda_group_run --group one"],
        "1",
    ),
    "a file saved again before the run": (
        [value("one", 1), save("main.cu", "one", CALLER), value("one", 2), "%cuda_group_run -g one"],
        "2",
    ),
    "the shared group": ([value("shared", 3), "%%cuda\n" + CALLER], "3"),
    "main on a line of its own": ([says("first"), '%%cuda\nint\nmain(void) { printf("second"); }'], "second"),
    "main in a comment": ([says("first"), '%%cuda\n// no main() here\nconst char *s = " main()";'], "first"),
}


@pytest.fixture
def notebook(saved):
    def write(cells):
        content = {"cells": [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]}
        return saved(json.dumps(content, indent=1), "lab.ipynb")

    return write


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_prints_what_it_would_in_jupyter(check, notebook, name):
    cells, output = NOTEBOOKS[name]
    assert check(notebook(cells))["output"] == output


def test_a_macro_on_the_command_line_wins(check, notebook):
    assert check(notebook(['%%cuda -c "-DN=64"\n' + SHOW_N]), "-D", "N=5")["output"] == "5"
