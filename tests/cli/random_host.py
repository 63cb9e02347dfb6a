"""Seeded host programs that work strings, vectors, streams, algorithms and objects, and print as they go.

Each statement is a template whose $names are drawn at random. None has undefined behavior, whatever came before.
"""

import random
import re

PRELUDE = r"""
#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iomanip>
#include <iostream>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <utility>
#include <vector>
using namespace std;
struct Noisy {
  int id;
  Noisy(int n = 0) : id(n) { printf("+%d ", id); }
  Noisy(const Noisy& other) : id(other.id + 100) { printf("copy%d ", id); }
  Noisy(Noisy&& other) noexcept : id(other.id) { other.id = -id; printf("move%d ", id); }
  Noisy& operator=(const Noisy& other) { printf("%d=%d ", id, other.id); id = other.id; return *this; }
  Noisy& operator=(Noisy&& other) noexcept { printf("%d<-%d ", id, other.id); id = other.id; return *this; }
  ~Noisy() { printf("-%d ", id); }
};
struct Shape {
  Noisy tag;
  explicit Shape(int n) : tag(n) {}
  virtual ~Shape() { printf("~Shape "); }
  virtual int sides() const { return 0; }
  int twice() const { return 2 * sides(); }
};
struct Square : Shape {
  Noisy own;
  Square(int a, int b) : Shape(a), own(b) {}
  ~Square() override { printf("~Square "); }
  int sides() const override { return 4 + Shape::sides() + own.id; }
};
struct Two { Noisy first, second; };
Noisy made(int n) { return Noisy(n); }
Noisy named(int n) { Noisy local(n); local.id += 1; return local; }
Noisy passed(Noisy given) { return given; }
int idOf(const Noisy& given) { return given.id; }
int sign(long n) { return (n > 0) - (n < 0); }
int descending(const void* a, const void* b) { return *(const int*)b - *(const int*)a; }
template <class T> void show(const vector<T>& items) { for (const T& item : items) cout << item << ','; }
"""
STATE = 'string s = "a b,c", t; vector<int> v{3, 1, 2}, w(2, 7); vector<string> words; char text[400] = "";'

STRINGS = """
s += $text; cout << s << s.size();
s += $letter; s.push_back($letter); cout << s.back() << s.front();
t = s.substr($n % (s.size() + 1), $n); cout << t << t.empty();
s.insert($n % (s.size() + 1), $text); cout << s;
s.erase($n % (s.size() + 1), $n % 3); s += 'x'; cout << s;
s.replace($n % (s.size() + 1), $n % 3, $text); s += 'y'; cout << s;
cout << (long)s.$search($text) << (long)s.$search($letter, $n);
cout << (s $comparison t) << (s $comparison $text) << ($text $comparison t) << sign(s.compare(t));
t = $text + s.substr(0, 3) + $letter + to_string($number); cout << t;
t.resize($n, $letter); t.append($n % 3, $letter); cout << t << t.length();
t = s; transform(t.begin(), t.end(), t.begin(), ::toupper); reverse(t.begin(), t.end()); cout << t;
t = s; t.erase(remove(t.begin(), t.end(), $letter), t.end()); sort(t.begin(), t.end()); cout << t;
t = string(s.rbegin(), s.rend()); for (char c : t) cout << (isalpha(c) ? c : '.');
cout << stoi($digits) << ' ' << stol($digits) << ' ' << stod($digits) << ' ' << stof($digits);
words.push_back($text); words.emplace_back($n % 3, $letter); sort(words.begin(), words.end()); show(words);
{ string taken = move(t); t = $text; cout << taken << t; }
"""
VECTORS = """
v.push_back($int); v.emplace_back($n); show(v);
v.insert(v.begin() + $n % v.size(), $int); v.erase(v.begin() + $n % v.size()); show(v);
v.insert(v.end(), w.begin(), w.end()); v.resize($n + 1); show(v);
w.assign($n % 5, $int); show(w); cout << (v == w) << (v < w) << (v != w);
w = v; w.pop_back(); w.swap(v); swap(v, w); cout << v.size() << w.size() << v.back() << v.at(0);
sort(v.begin(), v.end(), $order); show(v); cout << is_sorted(v.begin(), v.end());
sort(v.rbegin(), v.rend()); v.erase(unique(v.begin(), v.end()), v.end()); show(v);
stable_sort(v.begin(), v.end(), [](int a, int b) { return a % 3 < b % 3; }); show(v);
cout << $reduction(v.begin(), v.end(), $number) << accumulate(v.begin(), v.end(), 0L, $combination);
cout << count_if(v.begin(), v.end(), $test) << $quantifier(v.begin(), v.end(), $test);
cout << find_if(v.begin(), v.end(), $test) - v.begin() << count(v.begin(), v.end(), $n);
cout << $extreme(v.begin(), v.end(), $order) - v.begin() << *$extreme(v.begin(), v.end());
w.clear(); copy_if(v.begin(), v.end(), back_inserter(w), $test); show(w);
w = v; w.erase(remove_if(w.begin(), w.end(), $test), w.end()); show(w);
w = v; $scan(v.begin(), v.end(), w.begin()); show(w);
w = v; sort(w.begin(), w.end()); cout << $bound(w.begin(), w.end(), $int) - w.begin();
rotate(v.begin(), v.begin() + $n % v.size(), v.end()); show(v);
{ int k = $n; generate(v.begin(), v.end(), [&] { return k += 3; }); iota(v.begin(), v.begin() + 1, $int); show(v); }
{ int k = $n; transform(v.begin(), v.end(), v.begin(), [=](int x) { return (x + k) % 50; }); show(v); }
{ vector<vector<double>> m($n % 3 + 1, vector<double>(2, $real)); m[0].push_back($int); for (auto& row : m) show(row); }
{ auto [low, high] = minmax_element(v.begin(), v.end()); cout << *low << *high << max({$int, $int, $int}); }
{ pair<int, string> a($n % 2, $text); auto b = make_pair($n % 2, t); cout << (a < b) << b.second << (a == b); }
"""
STREAMS = """
cout << $manipulator << $manipulator << setw($n) << $number << '|' << $number << endl;
cout << $manipulator << setfill($letter) << setw($n) << $text << setw($n) << $letter << true;
{ ostringstream out; out << $manipulator << $number << $text << setw($n) << $real; cout << out.str(); }
{ istringstream in($input); int a = 1; double b = 2; t = "?"; in >> a >> b >> t; cout << a << b << t << in.fail() << in.eof(); }
{ stringstream in($input); for (string part; getline(in, part, $letter);) cout << '[' << part << ']'; }
{ istringstream in($input); for (float x; in >> x;) cout << x << ';'; in.clear(); cout << in.get(); }
{ stringstream both; both << $int << ' ' << $real; long a; float b; both >> a >> b; cout << a << b << both.str(); }
{ stringstream both($text); both << $letter; cout << both.str(); both.str(""); both << $int; cout << both.str(); }
"""
C_LIBRARY = """
printf("%$flags$n.$n$floating|%$flags$n$whole|%-$n.$ns|%c", $real, $int, $text, $letter);
cout << snprintf(text, $n + 1, "%d %s %g", $int, $text, $real) << text;
{ int a = 1, n = 0; float b = 2; char c[40] = "?"; cout << sscanf($input, "%d %f %39s%n", &a, &b, c, &n) << a << b << c << n; }
{ unsigned a = 1; double b = 2; char c[9] = "?"; cout << sscanf($input, "%3x%*[ ,]%lf,%8[a-z]", &a, &b, c) << a << b << c; }
{ const char* in = $input; char* end; cout << strtol(in, &end, $base) << end - in; cout << strtod(in, &end); cout << end - in; }
cout << atoi($input) << atof($input) << atol($digits) << strtoul($digits, 0, $base);
strcpy(text, $input); for (char* part = strtok(text, " ,"); part; part = strtok(0, " ,")) cout << part << '/';
strcpy(text, $text); strcat(text, $text); strncat(text, $text, $n); cout << text << strlen(text);
cout << sign(strcmp($text, $text)) << sign(strncmp($text, $text, $n)) << strspn($text, $text) << strcspn($text, $text);
{ const char* found = strstr(s.c_str(), $text); cout << (found ? found : "none"); }
{ const char* found = $letter_search(s.c_str(), $letter); cout << (found ? found : "none"); }
qsort(v.data(), v.size(), sizeof(int), descending); show(v);
srand($n); cout << rand(); cout << rand() % 100 << abs($int) << lround($real) << fmod($real, 3) << pow($n, 2);
"""
OBJECTS = """
{ Noisy a = $noisy; Noisy b($noisy); a = b; b = $noisy; }
{ Noisy a($n); Noisy b = move(a); a = move(b); cout << idOf($noisy); cout << a.id; }
{ const Noisy& kept = $noisy; cout << kept.id << ' '; Noisy other($n); }
{ Noisy a($n); Noisy b = $n > 4 ? a : $noisy; cout << ($n > 4 && idOf($noisy)); }
{ Two two{$noisy, $noisy}; Two copy = two; two = copy; Two taken = move(two); }
{ Noisy row[3] = {$noisy, $n}; for (Noisy each : row) if (each.id > $n) break; }
{ Noisy* many = new Noisy[$n % 3]; Noisy* one = new Noisy($noisy); delete[] many; delete one; }
{ Shape* shape = new Square($n, $n); cout << shape->twice(); delete shape; }
{ Square square($n, $n); Shape sliced = square; const Shape& same = square; cout << sliced.sides() << same.sides(); }
{ auto a = make_unique<Noisy>($n); auto b = move(a); cout << !a << b->id; b.reset(new Noisy($n)); }
{ vector<unique_ptr<Shape>> all; all.push_back(make_unique<Square>($n, $n)); cout << all[0]->sides(); }
{ Noisy a($n); auto held = [a] { return a.id; }; cout << held(); }
for (int i = 0; i < 3; ++i) { static Noisy once($n); Noisy each(i); if (i == $n % 3) continue; Noisy later(9); }
{ Noisy a($n), b($n); swap(a, b); }
"""
STATEMENTS = [
    line for kind in (STRINGS, VECTORS, STREAMS, C_LIBRARY, OBJECTS) for line in kind.split("\n") if line
]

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
        '"1 2e"',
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
        *["fixed", "scientific", "defaultfloat", "hex", "oct", "dec", "left", "right", "internal"],
        *["showpos", "noshowpos", "showbase", "showpoint", "noshowpoint", "uppercase", "nouppercase", "boolalpha"],
        "setprecision($n)",
    ],
    "flags": ["", "-", "+", " ", "0", "#"],
    "floating": list("feEgG"),
    "whole": ["d", "i", "u", "x", "X", "o", "hd", "hhu"],
    "base": ["0", "8", "10", "16"],
    "int": [str(n) for n in (-300, -17, -1, 0, 2, 5, 64, 255, 1000)],
    "n": [str(n) for n in range(1, 10)],
}
PLACEHOLDER = re.compile("[$](" + "|".join(sorted(CHOICES, key=len, reverse=True)) + ")")


def drawn(template: str, draws: random.Random) -> str:
    return PLACEHOLDER.sub(lambda found: drawn(draws.choice(CHOICES[found[1]]), draws), template)


def program(seed: int, rounds: int) -> tuple[str, list[str]]:
    """A source that has each statement `rounds` times, and those statements. Each one's output ends in a `$`."""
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
