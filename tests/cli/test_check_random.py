"""Random kernels and host code compute what the host compiler's build of them computes."""

import pytest
import random_host
import random_loops
from check_reports import findings
from host_compiler import host_output, refused_lines
from random_kernels import program

KERNELS_PER_FILE = 150


@pytest.mark.parametrize("first_seed", [0, KERNELS_PER_FILE])
def test_random_kernels_agree_with_the_host_compiler(check, saved, first_seed):
    text, kernels = program(range(first_seed, first_seed + KERNELS_PER_FILE))
    source = saved(text)
    expected = [line.split() for line in host_output(source).splitlines()]
    assert sum(len(set(values)) > 1 for values in expected) > 0.9 * len(kernels), "threads must differ"

    report = check(source)
    computed = [line.split() for line in report["output"].splitlines()]
    wrong = [kernel for kernel, got, want in zip(kernels, computed, expected, strict=True) if got != want]
    if wrong:
        pytest.fail(f"{len(wrong)} kernels differ. The shortest:\n{min(wrong, key=len)}", pytrace=False)
    assert findings(report) == []


@pytest.mark.parametrize("seed", [1, 2])
def test_random_host_code_agrees_with_the_host_compiler(check, saved, seed):
    text, statements = random_host.program(seed, rounds=8)
    source = saved(text)
    report = check(source)
    outputs = zip(
        [*statements, "exit"], report["output"].split("$"), host_output(source).split("$"), strict=True
    )
    assert [(statement, got, want) for statement, got, want in outputs if got != want][:3] == []
    assert findings(report) == []


@pytest.mark.parametrize("seed", [1, 2])
def test_random_straight_loops_agree_with_the_host_compiler(check, saved, seed):
    source = saved(random_loops.program(seed, 600))
    assert check(source, "--whole")["output"].splitlines() == host_output(source).splitlines()


def test_what_the_host_compiler_refuses_is_refused_and_nothing_else(gridscope, saved):
    prelude = random_host.REFUSALS_PRELUDE
    statements = random_host.doubtful_statements(seed=1, rounds=8)
    functions = "".join(f"void f{n}() {{ {statement} }}\n" for n, statement in enumerate(statements))
    refused = refused_lines(saved(prelude + functions))
    expected = {
        statement: line in refused for line, statement in enumerate(statements, prelude.count("\n") + 1)
    }
    assert 0.3 < sum(expected.values()) / len(expected) < 0.7

    def is_refused(statement):
        return gridscope("check", saved(f"{prelude}int main() {{ {statement} }}")).returncode == 2

    assert [(text, want) for text, want in expected.items() if is_refused(text) != want] == []


@pytest.mark.parametrize("engine", ["mt19937", "default_random_engine"])
def test_random_numbers_are_the_host_compilers(check, saved, engine):
    draws = [
        "uniform_int_distribution<int>(-5, 99)",
        "uniform_int_distribution<int>()",
        "uniform_int_distribution<long>(0, 1L << 40)",
        "uniform_real_distribution<float>(-1, 3)",
        "uniform_real_distribution<double>()",
        "normal_distribution<float>(2, 3)",
        "normal_distribution<double>()",
    ]
    body = "".join(f"show(bits, {draw});\n" for draw in draws)
    source = saved(f"""#include <algorithm>
#include <iostream>
#include <random>
#include <vector>
using namespace std;
template <class Draw> void show({engine}& bits, Draw draw) {{
  vector<double> values;
  generate_n(back_inserter(values), 41, [&] {{ return draw(bits); }});
  for (double value : values) cout << value << ' ';
}}
int main() {{
  {engine} bits(7);
  {body}
}}
""")
    assert check(source)["output"] == host_output(source)
