"""Random integer kernels that mean the same in CUDA and in C++20 with -fwrapv.

Only statements have side effects, divisors are never 0 or -1, and shift counts and indices are masked.
"""

import random

# Both compilers read this. The host's build runs the threads one after another.
PROGRAM = """#include <stdio.h>
#ifdef __CUDACC__
#define LAUNCH(kernel) kernel<<<2, dim3(5, 7)>>>(out); cudaDeviceSynchronize()
#else
#define __global__
#define __device__
struct { unsigned x, y, z; } threadIdx, blockIdx, blockDim{5, 7, 1}, gridDim{2, 1, 1};
const int warpSize = 32;
void cudaMallocManaged(unsigned long long **p, unsigned long n) { *p = new unsigned long long[n / 8]; }
#define LAUNCH(kernel) \\
  for (unsigned t = 0; t < 70; t++) threadIdx = {t % 5, t / 5 % 7, 0}, blockIdx.x = t / 35, kernel(out)
#endif
__device__ unsigned long long mix(unsigned long long h, unsigned long long v) {
  return (h ^ v ^ (h >> 29)) * 1099511628211ULL;
}
void print(const unsigned long long *out) {
  for (int t = 0; t < 70; t++) printf("%llx ", out[t]);
  printf("\\n");
}
@KERNELS@
int main() {
  unsigned long long *out;
  cudaMallocManaged(&out, 70 * sizeof *out);
@LAUNCHES@
}
"""

TYPES = [
    "bool",
    "char",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long",
    "unsigned long",
    "long long",
    "unsigned long long",
]
BUILT_INS = ["threadIdx.x", "threadIdx.y", "blockIdx.x", "blockDim.x", "blockDim.y", "gridDim.x", "warpSize"]
OPERATORS = ["+", "-", "*", "&", "|", "^"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
THREAD = "((blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x)"


class Writer:
    """Writes one kernel and its helpers."""

    def __init__(self, name, seed):
        self.name = name
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.variables = {}  # their types, by name
        self.counters = []
        self.in_kernel = False

    def literal(self):
        edge = 2 ** self.pick([7, 8, 15, 16, 31, 32, 62]) + self.pick([-1, 0, 1])
        small, wide = self.random.randrange(20), self.random.getrandbits(self.pick([8, 32, 63]))
        value = self.pick([edge, small, small, wide])
        return self.pick([str(value), hex(value)]) + self.pick(["", "", "", "u", "L", "UL", "ll", "ull"])

    def place(self):
        if self.in_kernel and self.random.random() < 0.25:
            index = self.pick([*self.variables, *self.counters, "threadIdx.x"])
            return self.pick([f"table[{index} & 1][{index} >> 1 & 1]", f"(*(table[1] + ({index} & 1)))"])
        return self.pick(list(self.variables))

    def divisor(self, depth):
        return self.pick(["(({} & 63) + 1)", "(-2 - ({} & 15))"]).format(self.expression(depth))

    def condition(self, depth):
        low_bit = f"({self.expression(depth)} >> {self.random.randrange(4)} & 1)"
        return self.pick([low_bit, f"({self.expression(depth)} {self.pick(COMPARISONS)} {self.place()})"])

    def expression(self, depth):
        if depth <= 0:
            return self.pick(
                [self.place(), self.place(), self.literal(), self.pick(BUILT_INS + self.counters)]
            )

        def part():
            return self.expression(depth - self.pick([1, 1, 2]))

        forms = [
            *[lambda: f"({part()} {self.pick(OPERATORS)} {part()})"] * 5,
            lambda: f"({part()} {self.pick('+-*')} {part()} {self.pick(OPERATORS)} {part()})",
            lambda: f"({part()} {self.pick('/%')} {self.divisor(depth - 1)})",
            lambda: f"({part()} {self.pick(['<<', '>>'])} ({part()} & 31))",
            lambda: f"(({self.pick(TYPES[-4:])}){part()} {self.pick(['<<', '>>'])} ({part()} & 63))",
            lambda: f"({part()} {self.pick([*COMPARISONS, '&&', '||'])} {part()})",
            lambda: f"({self.pick('-~!+')}{part()})",
            lambda: f"(({self.pick(TYPES)}){part()})",
            lambda: f"static_cast<{self.pick(TYPES)}>({part()})",
            lambda: f"({self.condition(0)} ? {part()} : {part()})",
            lambda: f"({part()} + sizeof({part()}))",
        ]
        if self.in_kernel:
            forms.append(lambda: f"{self.name}_value({part()}, {part()})")
        return self.pick(forms)()

    def assignment(self):
        place = self.place()
        forms = [
            f"{place} = {self.expression(3)};",
            f"{place} {self.pick(OPERATORS)}= {self.expression(2)};",
            f"{place} {self.pick('+-^')}= {self.expression(3)};",
            f"{place} {self.pick('/%')}= {self.divisor(1)};",
            f"{place} {self.pick(['<<', '>>'])}= {self.expression(1)} & 7;",
        ]
        if self.in_kernel:
            forms += [f"h = mix(h, {self.expression(3)});", f"{self.name}_change(v0, {self.expression(1)});"]
            if self.variables.get(place, "bool") != "bool":
                forms.append(f"h = mix(h, {self.pick(['++{}', '--{}', '{}++', '{}--']).format(place)});")
        return self.pick(forms)

    def loop(self, depth):
        counter, limit = f"i{len(self.counters)}", f"(int)({self.expression(1)} & 3)"
        self.counters.append(counter)
        body = self.block(depth - 1)
        self.counters.pop()
        return self.pick(
            [
                f"for (int {counter} = {limit}; {counter} < 4; {counter}++) {body}",
                f"{{ int {counter} = {limit}; while ({counter}-- > 0) {body} }}",
                f"{{ int {counter} = {limit}; do {body} while (++{counter} < 3); }}",
            ]
        )

    def switch(self, depth):
        labels = self.random.sample(["default", *(f"case {value}" for value in range(5))], 4)
        arms = [f"{label}: {self.statement(depth - 1)}{self.pick(['', ' break;'])}" for label in labels]
        return f"switch ({self.expression(1)} & 7) {{\n" + "\n".join(arms) + "\n}"

    def statement(self, depth):
        forms = [self.assignment] * 4
        if self.counters:
            forms.append(lambda: f"if {self.condition(1)} {self.pick(['break', 'continue'])};")
        if depth > 0:
            forms += [
                lambda: f"if {self.condition(1)} {self.block(depth - 1)}",
                lambda: f"if {self.condition(1)} {self.block(depth - 1)} else {self.block(depth - 1)}",
                lambda: self.loop(depth),
                lambda: self.switch(depth),
            ]
        return self.pick(forms)()

    def block(self, depth):
        return "{\n" + "\n".join(self.statement(depth) for _ in range(self.random.randint(1, 2))) + "\n}"

    def write(self):
        result, first, second = (self.pick(TYPES) for _ in range(3))
        self.variables = {"a": first, "b": second}
        lines = [
            f"__device__ {result} {self.name}_value({first} a, {second} b) {{",
            f"if {self.condition(1)} return {self.expression(2)};",
            self.statement(1),
            f"return {self.expression(2)};\n}}",
            f"__device__ void {self.name}_change({first} &a, {second} b) {{ {self.assignment()} }}",
            f"__global__ void {self.name}(unsigned long long *out) {{",
            "unsigned long long h = 1;",
        ]
        self.variables = {"v0": first} | {f"v{i}": self.pick(TYPES) for i in range(1, 5)}
        self.in_kernel = True
        for name, kind in self.variables.items():
            lines.append(f"{kind} {name} = {THREAD} * {self.literal()} - {self.literal()};")
        kind = self.pick(TYPES)
        lines.append(f"{kind} table[2][2] = {{{{({kind})v1, ({kind})v2}}, {{({kind})v3}}}};")
        lines += [self.statement(2) for _ in range(4)]
        for value in [*self.variables, "table[0][0]", "table[0][1]", "table[1][0]", "table[1][1]"]:
            lines.append(f"h = mix(h, {value});")
        return "\n".join([*lines, f"out[{THREAD}] = h;\n}}"])


def program(seeds):
    """A program that prints one line for each seed, and the kernel behind each line."""
    kernels = [Writer(f"k{seed}", seed).write() for seed in seeds]
    launches = "\n".join(f"  LAUNCH(k{seed}); print(out);" for seed in seeds)
    return PROGRAM.replace("@KERNELS@", "\n".join(kernels)).replace("@LAUNCHES@", launches), kernels
