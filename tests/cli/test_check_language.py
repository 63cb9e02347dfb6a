"""C++'s rules for templates, lookup, overloads and objects, against the host compiler and nvcc."""

import pytest
import random_host
from check_reports import findings, kinds, marked
from host_compiler import host_output

# Each starts with its name in a comment, and defines run().
PROGRAMS = dict(
    block.removeprefix("// ").split("\n", 1)
    for block in (random_host.DATA / "programs.txt").read_text(encoding="utf-8").split("\n\n")
)


def source_of(names):
    spaces = "".join(f"namespace part{n} {{\n{PROGRAMS[name]}\n}}\n" for n, name in enumerate(names))
    calls = "".join(f'part{n}::run(); cout << "@@"; ' for n in range(len(names)))
    return f"{random_host.PRELUDE}{spaces}int main() {{ {calls}}}\n"


@pytest.fixture(scope="module")
def host_outputs(tmp_path_factory):
    source = tmp_path_factory.mktemp("language") / "all.cpp"
    source.write_text(source_of(PROGRAMS), encoding="utf-8")
    return dict(zip(PROGRAMS, host_output(source).split("@@")[:-1], strict=True))


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_prints_what_the_host_compilers_build_prints(check, host_outputs, name):
    report = check(source_of([name]))
    assert report["output"] == host_outputs[name] + "@@"
    assert findings(report) == []


# nvcc 13.0 refuses each of these.
REFUSED = {
    "is = 0": "struct Shape { virtual int sides() = 0; };\nint main() { Shape shape; }  // here",
    "marked override": "struct A { virtual void f(); };\nstruct B : A { void g() override; };  // here",
    "cannot be a method": "struct Solver {\n  __global__ void step() {}  // here\n};",
    "outside its struct": "struct Solver {\n  static __global__ void step() {}  // here\n};",
    "must be a constant": "int pick() { return 3; }\n__device__ int chosen = pick();  // here",
    "cudaMemcpyToSymbol": "int size = 3;\n__constant__ int limits[] = {1, size};  // here",
    "in device memory": "struct P { int x; __device__ P() : x(1) {} };\n__device__ P p;  // here",
    "is final": "struct A { virtual void f() final; };\nstruct B : A { void f(); };  // here",
    "must return int": "struct A { virtual int f(); };\nstruct B : A { float f(); };  // here",
    "not virtual": "struct A {};\nstruct B : A { ~B() override {} };  // here",
    "member x is const": "struct A { const int x; };\nvoid f(A& a, A b) { a = b; }  // here",
    "add #include <fstream>": '#include <iostream>\nstd::ifstream in("a");  // here',
    "declares no area": "struct Square { int area(); };\nint Square::area() const { return 1; }  // here",
    "not a const method": "#include <vector>\nvoid f(const std::vector<int>& v) { v.push_back(1); }  // here",
    "add #include <iostream>": "#include <string>\nint main() { std::cout << 1; }  // here",
    "add #include <vector>": "#include <iostream>\nusing namespace std;\nvector<int> v;  // here",
    "add #include <iomanip>": "#include <iostream>\nint main() { std::cout << std::setw(2); }  // here",
    "add #include <string>": "#include <cstdio>\nint main() { std::string s; }  // here",
    "did you mean std::to_string": "#include <string>\nint main() { to_string(1); }  // here",
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_nvcc_refuses_is_refused_with_the_reason(obstacle, words):
    source = REFUSED[words] + ("" if "main" in REFUSED[words] else "\nint main() {}")
    found = obstacle(source)
    assert found.line in marked(source) and words in found.message


# nvcc 13.0 compiles each of these, as standard headers include each other.
@pytest.mark.parametrize(
    "source",
    [
        "#include <iostream>\nvoid save(std::ofstream& out) {}\nint main() {}",
        "int main() { int a = 1, b = 2; std::swap(a, b); return std::max(a, b) - 2; }",
        "int main() { return std::numeric_limits<unsigned>::min() + std::make_pair(0, 1).first; }",
        '#include <iostream>\nint main() { std::string s = "a"; std::cout << s; }',
        "#include <random>\nint main() { std::vector<int> v(1); std::iota(v.begin(), v.end(), 0); }",
        "#include <cmath>\nusing namespace std;\nstruct vector {};\nint main() { vector cout; }",
        '#include <sstream>\nint main() { std::istringstream in("a"); std::string s; getline(in, s); }',
        "#include <algorithm>\n#include <vector>\n"
        "int main() { std::vector<int> v(1); remove(v.begin(), v.end(), 1); }",
    ],
)
def test_a_name_that_comes_by_another_way_is_found(check, source):
    assert findings(check(source)) == []


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("decltype(auto)", "decltype(auto) f(int& x) { return x; }"),
        ("pointer to a member", "struct S { int x; }; int f(int S::* which) { return 0; }"),
        ("parameter pack", "template <class... T> int f(T... x) { return 0; }"),
        ("std::enable_if", "template <class T> typename std::enable_if<true, T>::type f(T x) { return x; }"),
    ],
)
def test_what_is_left_out_is_named(obstacle, words, code):
    found = obstacle(code + "\nint main() { int x = 0; f(x); }")
    assert words in found.message and found.says("not supported yet")


def test_a_kernel_can_use_traits_and_members_from_outside_their_template(check):
    report = check("""#include <cstdio>
template <class T, int N> struct Packed;
template <class T> struct Packed<T, 1> { typedef T type; };
template <> struct Packed<float, 2> { typedef float2 type; };
template <class T> struct View { T* items; __device__ T& operator[](int i) const; };
template <class T> __device__ T& View<T>::operator[](int i) const { return items[i]; }
__device__ float total(float2 v) { return v.x + v.y; }
template <class V> __device__ auto twice(V v) -> decltype(total(v)) { return 2 * total(v); }
template <class T, int N> __global__ void k(View<T> out, typename Packed<T, N>::type given) {
  auto shifted = [by = threadIdx.x](T x) { return x + by; };
  out[threadIdx.x] = shifted(twice(given));
}
int main() {
  float* out;
  cudaMallocManaged(&out, 2 * sizeof(float));
  k<float, 2><<<1, 2>>>(View<float>{out}, make_float2(1, 2));
  cudaDeviceSynchronize();
  printf("%g %g", out[0], out[1]);
}""")
    assert report["output"] == "6 7"


def test_a_device_variable_may_have_an_empty_device_constructor(check):
    report = check("""#include <cstdio>
struct Cell { int value; __device__ Cell() {} };
__device__ Cell cell;
__global__ void k() { cell.value = 4; printf("%d", cell.value); }
int main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }""")
    assert report["output"] == "4"


def test_a_growing_vector_frees_what_its_old_elements_own(check):
    report = check("""#include <vector>
struct Buffer {
  float* data;
  Buffer() { cudaMalloc(&data, 64); }
  ~Buffer() { cudaFree(data); }
};
__global__ void fill(float* data) { data[threadIdx.x] = 1; }
int main() {
  std::vector<Buffer> buffers(1);
  buffers.emplace_back();
  fill<<<1, 16>>>(buffers[0].data);
  cudaDeviceSynchronize();
}""")
    assert "bad_pointer" in kinds(report)


def test_files_share_the_statics_of_a_header(check, saved):
    saved(
        """inline int ticket() { static int last = 10; return ++last; }
static int own() { static int last; return ++last; }
template <class T> int typed() { static int last; return ++last; }
template <class T> struct Stock { static int left; T take(); };
template <class T> int Stock<T>::left = 5;
inline int visits = 0;
""",
        "course/lab/shared.h",
    )
    other = saved(
        """#include "shared.h"
template <class T> T Stock<T>::take() { return --left; }
template struct Stock<int>;
void visit() { ticket(), own(), typed<int>(), ++visits; }
""",
        "course/lab/other.cpp",
    )
    main = """#include <cstdio>
#include "shared.h"
void visit();
int main() {
  visit();
  Stock<int>().take();
  printf("%d %d %d %d %d %d", ticket(), own(), typed<int>(), typed<char>(), Stock<int>::left, visits);
}"""
    assert check(main, other)["output"] == "12 1 2 1 4 1"
