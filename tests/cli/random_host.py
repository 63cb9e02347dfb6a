"""Seeded host programs that work strings, vectors, streams, algorithms and objects, and print as they go.

Each statement is a template whose $names are drawn at random. None has undefined behavior. Those in
refusals.txt compile for some draws and not for others.
"""

import random
import re
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "data/host"
PRELUDE = (DATA / "prelude.txt").read_text(encoding="utf-8")
STATEMENTS = [line for line in (DATA / "statements.txt").read_text(encoding="utf-8").splitlines() if line]
REFUSALS_PRELUDE = (DATA / "refusals_prelude.txt").read_text(encoding="utf-8")
REFUSALS = (DATA / "refusals.txt").read_text(encoding="utf-8").splitlines()
STATE = 'string s = "a b,c", t; vector<int> v{3, 1, 2}, w(2, 7); vector<string> words; char text[400] = "";'

CHOICES = {
    "text": ['""', '"a"', '"b,c"', '"abc abc"', '" x"', '"Zebra"', '"c"'],
    "letter": ["'a'", "','", "' '", "'c'", "'0'"],
    "digits": ['"42"', '"-7.5e1x"', '"  +0017"', '"2147483647"', '"0x1F"'],
    "input": [
        '"12 3.5 word"',
        '"-4,2e3,abc"',
        '""',
        '"x 1"',
        '"7 8 9"',
        '" 0x1f .5 "',
        '"99999999999 1"',
        '"1 2e-2z"',
    ],
    "real": ["0.0", "2.5", "-0.125", "1e-7", "123456.789", "1e15", "0.1f", "-3.75f"],
    "number": ["$int", "$real", "7u", "-5L", "(short)-2", "40000000000ULL"],
    "noisy": ["Noisy($n)", "made($n)", "named($n)", "passed($n)", "passed(made($n))"],
    "search": ["find", "rfind", "find_first_of", "find_last_of", "find_first_not_of", "find_last_not_of"],
    "letter_search": ["strchr", "strrchr"],
    "comparison": ["==", "!=", "<", ">", "<=", ">="],
    "order": ["less<int>()", "greater<>()", "[](auto a, auto b) { return a * 2 > b * 2; }"],
    "test": ["[](int x) { return x % 2 == 0; }", "[&](const auto& x) { return x > (int)s.size(); }"],
    "combination": ["plus<long>()", "[](long sum, int x) { return sum / 2 + x; }"],
    "reduction": ["accumulate", "reduce"],
    "quantifier": ["all_of", "any_of", "none_of"],
    "extreme": ["min_element", "max_element"],
    "scan": ["partial_sum", "inclusive_scan", "adjacent_difference", "reverse_copy"],
    "bound": ["lower_bound", "upper_bound"],
    "manipulator": [
        *[
            "fixed",
            "scientific",
            "defaultfloat",
            "hex",
            "oct",
            "dec",
            "left",
            "right",
            "internal",
            "boolalpha",
        ],
        *["showpos", "noshowpos", "showbase", "showpoint", "noshowpoint", "uppercase", "nouppercase"],
        "setprecision($n)",
    ],
    "element": ["Noisy", "Copied", "MayThrow", "Ending", "Wrapped", "Unmoved", "Mixed", "Named"],
    "append": ["push_back", "emplace_back"],
    "item": ["all[2]", "move(all[0])", "$n"],
    "deducer": ["byValue", "byConst", "forwarded"],
    "operand": [
        "fixed",
        "(fixed)",
        "&fixed",
        "v",
        "v[0]",
        "v.data()",
        "a",
        "move(a)",
        "a.id",
        "(a.id)",
        "$number",
        "s[0]",
    ],
    "lines": ['""', r'"a\nb\n"', r'"abc\n\nabcdefgh"', r'"\n x"', '"abcd efg"'],
    "truths": ['"true false"', '"false true "', '"1 0"', '"0 2"', '"tru"', '""'],
    "spelling": ["boolalpha", "noboolalpha"],
    "flags": ["", "-", "+", " ", "0", "#"],
    "floating": list("feEgG"),
    "whole": ["d", "i", "u", "x", "X", "o", "hd", "hhu"],
    "base": ["0", "8", "10", "16"],
    "int": [str(n) for n in (-300, -17, -1, 0, 2, 5, 64, 255, 1000)],
    "n": [str(n) for n in range(1, 10)],
    # For the statements that may not compile.
    "holder": ["values", "fixed_values", "letters", "fixed_letters"],
    "change": ["push_back(1)", "clear()", "size()", "resize(2)", "empty()"],
    "position": ["begin", "cbegin", "data", "rbegin"],
    "end": ["front", "back"],
    "object": ["counter", "fixed_counter"],
    "member": ["add()", "get()", "n++", "reads++", "Counter::get()", "missing"],
    "kind": ["Abstract", "StillAbstract", "Concrete"],
    "signature": ["f(int) const", "f(int)", "f(long) const", "g(int) const"],
    "movable": ["OnlyMoves", "Owns", "string", "unique_ptr<int>"],
    "transfer": ["move", "same"],
    "lvalue": ["a", "b", "(b)", "values[0]", "fixed_values[0]", "a + 1", "max(a, a)"],
    "mutability": ["", "mutable"],
    "argument": ["int", "int*", "const char*"],
    "function": ["inside", "outside", "space::inside"],
    "thing": ["thing", "1"],
}
PLACEHOLDER = re.compile("[$](" + "|".join(sorted(CHOICES, key=len, reverse=True)) + ")")


def drawn(template: str, draws: random.Random) -> str:
    return PLACEHOLDER.sub(lambda found: drawn(draws.choice(CHOICES[found[1]]), draws), template)


def program(seed: int, rounds: int) -> tuple[str, list[str]]:
    """A source with each statement `rounds` times, and those statements. Each one's output ends in `$`."""
    draws = random.Random(seed)
    parts = [
        [drawn(line, draws) for line in draws.sample(STATEMENTS, len(STATEMENTS))] for _ in range(rounds)
    ]
    functions = "".join(
        f"void part{n}() {{\n{STATE}\n"
        + "".join(f'{line} cout << flush; printf("$");\n' for line in part)
        + "}\n"
        for n, part in enumerate(parts)
    )
    calls = "".join(f"part{n}();" for n in range(rounds))
    return f"{PRELUDE}{functions}int main() {{ {calls} }}\n", [line for part in parts for line in part]


def doubtful_statements(seed: int, rounds: int) -> list[str]:
    draws = random.Random(seed)
    return sorted({drawn(line, draws) for line in REFUSALS for _ in range(rounds)})
