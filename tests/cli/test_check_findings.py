"""Each kind of finding in a kernel: faults that must raise it, and near misses that must raise nothing."""

from dataclasses import dataclass

import pytest
from check_reports import errors, findings, kinds, launch_flags, marked, mistakes

PROLOGUE = """__device__ void wait() { __syncthreads(); }
__global__ void k(const int *in, int *out, int n) {
__shared__ int s[64];
int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
"""


@dataclass
class Case:
    """A kernel's body. `in` holds 0, 1, 2 and so on. Both buffers have `room` elements, or else n."""

    body: str
    grid: int | str = 2
    block: int | str = 64
    n: int = 128
    room: int = 0
    shared: int = 0

    @property
    def source(self):
        return f"{PROLOGUE}{self.body}\n}}\n"

    def run(self, check):
        buffers = dict.fromkeys(["in", "out"], self.room or self.n)
        flags = launch_flags(self.grid, self.block, {"n": self.n}, buffers)
        return check(self.source, *flags, "--shared", self.shared)


STAGE = "s[t] = in[i];\n__syncthreads();\n"
FAULTS = {
    "out_of_bounds": {
        "guard with <=": Case("if (i <= n)\nout[i] = 1;  // here", n=100),
        "before the start": Case("out[i] = in[i - 1];  // here"),
        "index from data": Case("out[i] = in[in[i] + 1];  // here"),
        "atomic": Case("atomicAdd(&out[i + 1], 1);  // here"),
        "shared array": Case(STAGE + "out[i] = s[t + 1];  // here"),
        "local array": Case("int a[4] = {};\nout[i] = a[t % 5];  // here"),
        "extern shared sized in elements": Case("extern __shared__ int e[];\ne[t] = 1;  // here", shared=64),
    },
    "unset_variable": {
        "a sum with no start": Case(
            "int sum;  // here\nfor (int k = 0; k < 3; k++) sum += in[k];\nout[i] = sum;"
        ),
        "a counter with no start": Case("int count;  // here\nif (in[i] > 5) count++;\nout[i] = count;"),
        "never assigned": Case("float scale;  // here\nout[i] = scale * in[i];"),
    },
    "write_collision": {
        "no block offset": Case("out[t] = i;  // here", n=64),
        "one warp": Case("out[t / 2] = t;  // here", grid=1, block=32, n=16),
        "the same value": Case("out[0] = 1;  // here", n=1),
        "y is ignored": Case("out[i] = threadIdx.y;  // here", block="64,2"),
        "a barrier does not order blocks": Case(
            "if (i == 0) out[0] = 1;  // here\n__syncthreads();\nif (i == 64) out[0] = 2;  // here", n=1
        ),
    },
    "shared_race": {
        "read after write": Case("s[t] = i;  // here\nout[i] = s[63 - t];  // here"),
        "write after read": Case(STAGE + "int v = s[t ^ 32];  // here\ns[t] = v;  // here\nout[i] = v;"),
        "two writers": Case("s[t / 2] = t;  // here\n__syncthreads();\nout[i] = s[0];"),
        "within a warp": Case("s[t] = i;  // here\nout[i] = s[t ^ 1];  // here"),
        "__syncwarp across warps": Case("s[t] = i;  // here\n__syncwarp();\nout[i] = s[t ^ 32];  // here"),
        "store beside atomics": Case(STAGE + "atomicAdd(s, 1);  // here\nif (t == 0) s[0] = 0;  // here"),
        "one barrier in a loop": Case(
            "for (int k = 0; k < 2; k++) {\ns[t] = k;  // here\n__syncthreads();\n"
            "out[i] += s[63 - t];  // here\n}"
        ),
    },
    "uninitialized_shared": {
        "half staged": Case("if (t < 32) s[t] = 1;\n__syncthreads();\nout[i] = s[t];  // here"),
        "never cleared": Case("__syncthreads();\nout[i] = s[t];  // here"),
        "another block's": Case("if (blockIdx.x == 0) s[t] = 1;\n__syncthreads();\nout[i] = s[t];  // here"),
    },
    "divergent_barrier": {
        "under a guard": Case("if (i < n) {\n__syncthreads();  // here\nout[i] = 1;\n}", n=100),
        "one in each branch": Case("if (t < 32)\n__syncthreads();  // here\nelse\n__syncthreads();  // here"),
        "uneven loop": Case("for (int k = i; k < n; k += 128)\n__syncthreads();  // here", n=150),
    },
    "index_overflow": {
        "signed product": Case("out[i * n] = 1;  // here", n=2**25, room=2**32),
        "unsigned, back in bounds": Case("out[i * 0x4000000u + i] = 1;  // here", room=2**33),
        "widened too late": Case(
            "size_t at = blockIdx.x * 3000000000u + t;  // here\nout[at] = 1;  // here", grid=3, room=2**33
        ),
    },
    "unwritten": {
        "grid too small": Case("out[i] = 1;", n=129),
        "guard too strict": Case("if (i < n - 1) out[i] = 1;"),
    },
    "uncoalesced": {
        "stride 2": Case("out[i] = out[i + 128] = in[2 * i];  // here", room=256),
        "a chunk each": Case("for (int k = 0; k < 8; k++)\nout[8 * i + k] = 1;  // here", n=1024),
    },
    "bank_conflict": {
        "stride 2": Case(STAGE + "out[i] = s[2 * t % 64];  // here"),
        "a column": Case("__shared__ int m[64][32];\nm[t][0] = 1;  // here"),
        "doubles, stride 2": Case("__shared__ double d[128];\nd[2 * t] = 1;  // here"),
    },
    "idle_blocks": {"one block too many": Case("if (i < n) out[i] = 1;", grid=3)},
    "illegal_launch": {
        "1025 threads": Case("out[i] = 1;", block=1025),
        "block z": Case("out[i] = 1;", block="1,1,65"),
        "no blocks": Case("out[i] = 1;", grid=0),
        "dynamic shared": Case("out[i] = 1;", shared=49153),
    },
}
OF_THE_WHOLE_LAUNCH = {"unwritten", "idle_blocks", "illegal_launch"}

CORRECT = {
    "a barrier after a return": Case("out[i] = 1;\nif (t >= 40) return;\n__syncthreads();"),
    "guarded": Case("if (i < n) out[i] = in[i];", n=100),
    "guard by &&": Case("out[i] = i > 0 && in[i - 1] > 0;"),
    "guard by ?:": Case("out[i] = i + 1 < n ? in[i + 1] : 0;"),
    "pointer to the end": Case("for (int *p = out + i; p < &out[n]; p += 128) *p = 1;", n=300),
    "pointer out and back": Case("const int *p = in - 5;\nout[i] = p[i + 5];"),
    "sizeof reads nothing": Case("out[i] = sizeof(in[-9]);"),
    "extern shared that fits": Case("extern __shared__ int e[];\ne[t] = 1;\nout[i] = e[t];", shared=256),
    "one thread writes twice": Case("out[i] = 1;\nout[i] += 2;"),
    "atomics from every block": Case("atomicMax(&out[i % 4], i);", n=4),
    "writes ordered by a barrier": Case("out[i] = 1;\n__syncthreads();\nout[i ^ 63] = 2;"),
    "writes ordered by __syncwarp": Case("out[i] = 1;\n__syncwarp();\nout[i ^ 1] = 2;"),
    "neighboring bytes": Case("((char *)out)[i] = 1;", n=32),
    "own shared word": Case("s[t] = i;\ns[t] *= 2;\nout[i] = s[t];"),
    "barrier between": Case(STAGE + "out[i] = s[63 - t];"),
    "barrier in a helper": Case("s[t] = i;\nwait();\nout[i] = s[63 - t];"),
    "__syncwarp within a warp": Case("s[t] = i;\n__syncwarp();\nout[i] = s[t ^ 1];"),
    "shared atomics": Case(STAGE + "atomicAdd(&s[t % 32], 1);\n__syncthreads();\nout[i] = s[t];"),
    "shared bytes of one word": Case(
        "__shared__ char c[64];\nc[t] = t;\n__syncthreads();\nout[i] = c[63 - t];"
    ),
    "double buffering": Case(
        "__shared__ int b[2][64];\nb[0][t] = i;\nfor (int k = 0; k < 4; k++) {\n__syncthreads();\n"
        "b[~k & 1][t] = b[k & 1][63 - t];\n}\nout[i] = b[0][t];"
    ),
    "only the staged half is read": Case("if (t < 32) s[t] = 1;\n__syncthreads();\nout[i] = s[t % 32];"),
    "barrier under a block's condition": Case("if (blockIdx.x == 1) __syncthreads();\nout[i] = 1;"),
    "a block returns whole": Case("out[i] = 1;\nif (blockIdx.x) return;\n__syncthreads();"),
    "return after the last barrier": Case("__syncthreads();\nif (i >= n) return;\nout[i] = 1;", n=100),
    "barrier after an uneven loop": Case("int v = 0;\nwhile (v < t) v += 3;\n__syncthreads();\nout[i] = v;"),
    "threadIdx.x - 1": Case("int left = threadIdx.x - 1;\nout[i] = left >= 0 ? in[left] : 0;"),
    "wraps down and back": Case("out[blockIdx.x * 64 + (threadIdx.x - 1) + 1] = 1;"),
    "negative offset": Case("int back = -1;\nout[i] = t ? in[threadIdx.x + back] : 0;"),
    "hash, then modulo": Case("out[i] = in[i * 2654435761u % 32];"),
    "hash, then mask": Case("out[i] = in[(i * 2654435761u >> 8) & 31];"),
    "overflow in a value": Case("out[i] = i * 2000000000;"),
    "off a sector's edge": Case("out[i] = in[(i + 3) % n];"),
    "reversed": Case("out[n - 1 - i] = in[i];"),
    "broadcast": Case("out[i] = in[7];"),
    "strided, but seven sectors": Case("out[i] = t < 7 ? in[t * 8] : 0;"),
    "int4": Case("((int4 *)out)[i] = ((const int4 *)in)[i];", n=512),
    "shared broadcast": Case(STAGE + "out[i] = s[0] + s[t / 2];"),
    "padded column": Case("__shared__ int m[64][33];\nm[t][0] = 1;\nout[i] = m[t][0];"),
    "consecutive doubles": Case("__shared__ double d[64];\nd[t] = 1;\nout[i] = d[t];"),
    "consecutive float4": Case("__shared__ float4 f[64];\nf[t] = make_float4(1, 2, 3, 4);\nout[i] = 1;"),
    "one thread of the last block works": Case("if (i < n) out[i] = 1;", n=65),
    "a block only prints": Case('if (i < n) out[i] = 1;\nelse if (t == 0) printf("spare\\n");', grid=3),
    "set by one lane, then shuffled": Case(
        "int v;\nif (t % 32 == 0) v = in[i];\nout[i] = __shfl_sync(~0u, v, 0);"
    ),
    "set in a loop's first round": Case(
        "int v;\nfor (int k = 0; k < 3; k++) v = k == 0 ? 1 : v + k;\nout[i] = v;"
    ),
    "a variable that is never read": Case("int v;\n(void)v;\nout[i] = sizeof v;"),
    "every block is idle": Case(""),
    "the largest block": Case("out[i] = 1;", block=1024, n=2048),
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in FAULTS for name in FAULTS[kind]])
def test_a_fault_is_found_at_its_line(check, kind, name):
    case = FAULTS[kind][name]
    report = case.run(check)
    assert [found for found, _ in mistakes(report)] == [kind]
    if kind not in OF_THE_WHOLE_LAUNCH:
        for finding in findings(report, kind):
            assert finding["line"] in marked(case.source)
            assert set(finding["witness"]) >= {"block_idx", "thread_idx"}


@pytest.mark.parametrize("name", CORRECT)
def test_a_near_miss_raises_nothing(check, name):
    assert findings(CORRECT[name].run(check)) == []


def test_the_witness_is_a_thread_at_fault(check):
    case = Case("if (blockIdx.y == 2 && i == 13 && threadIdx.y == 3) out[n] = 1;", grid="2,3", block="8,4")
    [finding] = findings(case.run(check), "out_of_bounds")
    assert (finding["witness"]["block_idx"], finding["witness"]["thread_idx"]) == ([1, 2, 0], [5, 3, 0])


def test_a_stray_access_is_counted_and_the_thread_goes_on(check):
    report = Case('out[i + 100] = in[i - 3];\nif (i == 127) printf("still here\\n");').run(check)
    buffers = report["launches"][0]["buffers"]
    assert (buffers["in"]["oob_reads"], buffers["out"]["oob_writes"]) == (3, 100)
    assert (buffers["out"]["written_elements"], report["output"]) == (28, "still here\n")


def test_the_run_goes_on_after_a_divergent_barrier(check):
    report = Case("if (t % 2) wait();\nout[i] = 1;").run(check)
    assert kinds(report) == {"divergent_barrier"}
    assert report["launches"][0]["buffers"]["out"]["written_elements"] == 128


def test_no_thread_of_an_illegal_launch_runs(check):
    report = Case('printf("ran");', block="32,33").run(check)
    assert (report["output"], report["launches"][0]["valid"]) == ("", False)


INDEX = "size_t at = (size_t)blockIdx.x * blockDim.x + t;\n"


@pytest.mark.parametrize(
    ("body", "n", "expected"),
    [
        ("if (at < n) out[at] = in[at];", 2**30 - 5, set()),
        ("out[at] = in[at];", 2**30 - 5, {"out_of_bounds"}),
        ("out[at] = (in - 1)[at];", 2**30, {"out_of_bounds"}),
    ],
    ids=["correct", "fault in the last block", "fault in the first block"],
)
def test_a_huge_launch_is_sampled(check, body, n, expected):
    report = Case(INDEX + body, grid=2**22, block=256, n=n).run(check)
    assert report["launches"][0]["complete"] is False
    assert kinds(report) == expected


def test_a_sample_holds_the_edge_blocks(check):
    body = """size_t x = i, y = blockIdx.y * blockDim.y + threadIdx.y;
if (y == 0 && x == 32767) out[-1] = 1;
out[y * 32768 + x] = 1;"""
    report = Case(body, grid="2048,2048", block="16,16", n=2**30).run(check)
    assert report["launches"][0]["complete"] is False
    assert findings(report, "out_of_bounds")[0]["witness"]["block_idx"] == [2047, 0, 0]


def guessed(check, body, *flags):
    prologue = (
        "__global__ void k(float *in, float *out, int n) {\nint i = blockIdx.x * blockDim.x + threadIdx.x;\n"
    )
    return check(prologue + body + "}", *flags)


@pytest.mark.parametrize(
    ("body", "elements"),
    [
        ("if (i < n) out[i] = in[3 * i] + in[3 * i + 2];", 300),
        ("if (i < n) for (int k = 0; k < n; k++) out[i] += in[k * n + i];", 10000),
    ],
)
def test_a_guessed_size_gives_way_to_a_kernel_that_needs_a_multiple(check, body, elements):
    report = guessed(check, body, "--data", 100)
    assert errors(report) == [] and report["launches"][0]["buffers"]["in"]["elements"] == elements
    assert "out_of_bounds" in kinds(guessed(check, body, "--data", 100, "--buffer", "in=100"))


@pytest.mark.parametrize(
    "body", ["out[i] = in[i];", "out[i % n] = in[2 * i + 1];", "if (i <= n) out[i] = 1;"]
)
def test_a_guessed_size_does_not_excuse_a_missing_guard(check, body):
    assert "out_of_bounds" in kinds(guessed(check, body, "--data", 32, "--block", 64))


@pytest.mark.parametrize("index", ["2 * i + 1", "i == 3 ? 2 * n - 1 : i"])
def test_a_guessed_size_does_not_excuse_a_wrong_index_that_ends_on_a_multiple(check, index):
    assert "out_of_bounds" in kinds(guessed(check, f"if (i < n) out[{index}] = 1;", "--data", 100))


def test_a_counter_is_not_told_to_use_its_index(check):
    [finding] = findings(Case("*out += 1;", n=1).run(check), "write_collision")
    assert "causes" not in finding
