"""Findings that need a whole program: faults of many shapes, and correct programs that look like them."""

import pytest
from check_reports import findings, marked, mistakes

USUAL = "k<<<2, 64>>>(a, b, N);"
COPY_BACK = 'cudaMemcpy(h, b, sizeof h, cudaMemcpyDeviceToHost);\nprintf("%d\\n", h[5]);'


def program(kernel, host=USUAL, end=COPY_BACK, before=""):
    """`a` holds 1, 2, 3 and so on, `b` zeros, and `raw` nothing."""
    return f"""#include <chrono>
#include <cstdio>
#define N 128
#define ALL 0xffffffff
{before}
__global__ void k(int *a, int *b, int n) {{
int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
{kernel}
}}
int main() {{
int h[N], *a, *b, *raw, *pinned;
cudaStream_t one, two;
cudaEvent_t event;
for (int i = 0; i < N; i++) h[i] = i + 1;
cudaMalloc(&a, sizeof h), cudaMalloc(&b, sizeof h), cudaMalloc(&raw, sizeof h);
cudaMallocHost(&pinned, sizeof h);
cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice), cudaMemset(b, 0, sizeof h);
cudaStreamCreate(&one), cudaStreamCreate(&two), cudaEventCreate(&event);
{host}
{end}
}}
"""


COPY = "b[i] = a[i];"
STAGE = "__shared__ int s[64];\ns[t] = a[i];\n__syncthreads();\n"
TREE = (
    STAGE + "for (int d = blockDim.x / 2; d > 0; d /= 2) {  // here\nif (t < d) s[t] += s[t + d];  // here\n"
    "__syncthreads();\n}\nif (t == 0) b[blockIdx.x] = s[0];"
)
WARP_SUM = "int v = a[i];\nfor (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(ALL, v, d);  // here\n"
COPY_OUT = "cudaMemcpyAsync(pinned, b, sizeof h, cudaMemcpyDeviceToHost, one);"
PRINT_PINNED = 'printf("%d\\n", pinned[3]);'
CLOCK = "std::chrono::steady_clock::now()"

FAULTS = {
    "global_race": {
        "a shift in place": program("if (i > 0)\na[i] = a[i - 1];  // here\nb[i] = 1;"),
        "a reversal in place": program(
            "int v = a[n - 1 - i];  // here\n__syncthreads();\na[i] = v;  // here"
        ),
        "one thread clears the total": program("if (i == 0) a[0] = 0;  // here\nb[i] = a[0];  // here"),
        "a tree with no barrier": program(
            "for (int d = 32; d > 0; d /= 2)\nif (t < d) a[i] += a[i + d];  // here\nb[i] = 0;"
        ),
    },
    "stream_race": {
        "two kernels": program(
            COPY, "k<<<2, 64, 0, one>>>(a, b, N);\nk<<<2, 64, 0, two>>>(b, raw, N);  // here"
        ),
        "a copy and a kernel": program(COPY, f"k<<<2, 64, 0, two>>>(a, b, N);\n{COPY_OUT}  // here"),
        "an event recorded too early": program(
            COPY,
            "cudaEventRecord(event, one);\nk<<<2, 64, 0, one>>>(a, b, N);\n"
            "cudaStreamWaitEvent(two, event, 0);\nk<<<2, 64, 0, two>>>(b, raw, N);  // here",
        ),
        "a stream that does not block": program(
            COPY,
            "cudaDeviceSynchronize();\ncudaStreamCreateWithFlags(&one, cudaStreamNonBlocking);\n"
            "k<<<2, 64, 0, one>>>(a, b, N);",
            "cudaMemcpy(h, b, sizeof h, cudaMemcpyDeviceToHost);  // here",
        ),
    },
    "uninitialized_global": {
        "an input never copied": program(COPY + "  // here", "k<<<2, 64>>>(raw, b, N);"),
        "a sum with no start": program(
            "b[i] += a[i];  // here", "k<<<2, 64>>>(a, raw, N);", COPY_BACK.replace(", b,", ", raw,")
        ),
        "in a branch": program("if (a[i] > 0) b[i] = 1;  // here", "k<<<2, 64>>>(raw, b, N);", ""),
        "through shared memory": program(
            STAGE.replace("a[i];", "a[i];  // here") + "b[i] = s[63 - t];", "k<<<2, 64>>>(raw, b, N);"
        ),
        "half was copied": program(
            COPY + "  // here",
            "cudaMemcpy(raw + 64, h, 256, cudaMemcpyHostToDevice);\nk<<<2, 64>>>(raw, b, N);",
        ),
    },
    "inactive_lane": {
        "a ballot in a branch": program("if (t % 2) b[i] = __ballot_sync(ALL, t > 3);  // here"),
        "a lane outside its own mask": program("b[i] = __shfl_sync(0xffff, a[i], 0);  // here"),
        "a value from a lane that returned": program(
            "if (t >= 20) return;\n" + WARP_SUM + "if (i == 0) b[5] = v;"
        ),
    },
    "shared_alias": {
        "of two types": program(
            "extern __shared__ int keys[];  // here\nextern __shared__ float values[];  // here\n"
            "keys[t] = a[i];\nvalues[t] = 0.5f;\n__syncthreads();\nb[i] = keys[t] * values[t];",
            "k<<<2, 64, 512>>>(a, b, N);",
        ),
    },
    "lost_value": {
        "a tree over 12 threads": program(TREE, "k<<<1, 12>>>(a, b, N);"),
        "a tree that stops early": program(TREE.replace("d > 0", "d > 1")),
        "never copied back": program("a[i] *= 2;", end='printf("%d\\n", h[5]);  // here'),
    },
    "memset_value": {
        "one": program(COPY, "cudaMemset(a, 1, sizeof h);  // here\n" + USUAL),
        "a float": program(COPY, "float *f;\ncudaMalloc(&f, 64);\ncudaMemset(f, 2, 64);  // here\n" + USUAL),
    },
    "out_of_bounds": {
        "past a row": program("__shared__ int s[4][16];\nif (t < 17) s[0][t] = 1;  // here\nb[i] = 0;"),
        "before a row": program("__shared__ int s[4][16];\nif (t < 4) s[1][t - 1] = 1;  // here\nb[i] = 0;"),
        "no guard, in a loop of launches": program(
            COPY + "  // here", "for (int r = 0; r < 5; r++) k<<<3, 64>>>(a, b, N);"
        ),
    },
    "missing_sync": {
        "a copy used too early": program(COPY, USUAL + f"\n{COPY_OUT}  // here", PRINT_PINNED + "  // here"),
        "the wrong stream is awaited": program(
            COPY, USUAL + f"\n{COPY_OUT}  // here\ncudaStreamSynchronize(two);", PRINT_PINNED + "  // here"
        ),
        "a timer": program(
            COPY,
            f"auto start = {CLOCK};\n{USUAL}  // here\nauto took = {CLOCK} - start;  // here\n"
            'printf("%f\\n", std::chrono::duration<double>(took).count());',
        ),
        "output at exit": program('if (i == 0) printf("hello\\n");', "k<<<1, 1>>>(a, b, N);  // here", ""),
    },
    "division_by_zero": {
        "by a thread's index": program("b[i] = a[i] / t;  // here"),
        "a remainder": program("b[i] = a[i] % (n - 128);  // here"),
    },
    "missing_return": {
        "on one path": program(
            "b[i] = sign(a[i] - 9);", before="__device__ int sign(int v) { if (v) return 1; }  // here"
        ),
    },
    "bad_pointer": {
        "a local that has gone": program(
            "b[i] = *pair(t);  // here", before="__device__ int *pair(int v) { int p[2] = {v, v}; return p; }"
        ),
    },
    "uninitialized_shared": {
        "the loaders returned": program(
            "__shared__ int s[64];\nif (i >= 100) return;\ns[t] = a[i];\n__syncthreads();\n"
            "b[i] = s[63 - t];  // here"
        ),
    },
    "illegal_launch": {
        "over its bounds": program(
            COPY, "small<<<1, 65>>>();  // here", before="__global__ void __launch_bounds__(64) small() {}"
        ),
    },
}

CORRECT = {
    "neighbors behind a barrier": program(
        "int v = a[(t + 1) % 64];\n__syncthreads();\na[t] = v;\n__syncthreads();\nb[t] = a[63 - t];",
        "k<<<1, 64>>>(a, b, 64);",
    ),
    "even threads read odd elements": program("if (i % 2 == 0) a[i] = a[i + 1];\nb[i] = 1;"),
    "a tree in global memory": program(
        "for (int d = 32; d > 0; d /= 2) {\nif (t < d) a[i] += a[i + d];\n__syncthreads();\n}\nb[i] = a[i];"
    ),
    "a tree of a power of two": program(TREE),
    "a tree that adds the odd one": program(
        STAGE + "for (int left = blockDim.x; left > 1; left = (left + 1) / 2) {\n"
        "if (t < left / 2) s[t] += s[t + (left + 1) / 2];\n__syncthreads();\n}\nif (t == 0) b[0] = s[0];",
        "k<<<1, 12>>>(a, b, 12);",
    ),
    "a maximum": program(TREE.replace("s[t] += s[t + d]", "if (s[t + d] > s[t]) s[t] = s[t + d]")),
    "a scan": program(
        STAGE + "for (int d = 1; d < 64; d *= 2) {\nint v = t >= d ? s[t - d] : 0;\n__syncthreads();\n"
        "s[t] += v;\n__syncthreads();\n}\nb[i] = s[t];"
    ),
    "a warp's sum": program(WARP_SUM + "if (t % 32 == 0) atomicAdd(b, v);"),
    "half a warp with its own mask": program("if (t % 32 < 16) b[i] = __shfl_xor_sync(0xffff, a[i], 1);"),
    "the active mask": program("if (t % 3) b[i] = __popc(__ballot_sync(__activemask(), 1));"),
    "one stream": program(COPY, "k<<<2, 64, 0, one>>>(a, raw, N);\nk<<<2, 64, 0, one>>>(raw, b, N);"),
    "two streams on two halves": program(
        COPY, "k<<<1, 64, 0, one>>>(a, b, 64);\nk<<<1, 64, 0, two>>>(a + 64, b + 64, 64);"
    ),
    "two streams that only read the same": program(
        COPY, "k<<<2, 64, 0, one>>>(a, b, N);\nk<<<2, 64, 0, two>>>(a, raw, N);"
    ),
    "the host waits between streams": program(
        COPY,
        "k<<<2, 64, 0, one>>>(a, raw, N);\ncudaStreamSynchronize(one);\nk<<<2, 64, 0, two>>>(raw, b, N);",
    ),
    "the default stream between streams": program(
        COPY, "k<<<2, 64, 0, one>>>(a, raw, N);\nk<<<2, 64>>>(raw, b, N);\nk<<<2, 64, 0, two>>>(b, a, N);"
    ),
    "a copy awaited by an event": program(
        COPY, f"{USUAL}\n{COPY_OUT}\ncudaEventRecord(event, one);\ncudaEventSynchronize(event);", PRINT_PINNED
    ),
    "a copy awaited by polling": program(
        COPY, f"{USUAL}\n{COPY_OUT}\nwhile (cudaStreamQuery(one) != cudaSuccess) {{}}", PRINT_PINNED
    ),
    "a timing run on unset memory": program(COPY, "k<<<2, 64>>>(raw, b, N);\ncudaDeviceSynchronize();", ""),
    "an unset value that is dropped": program(
        "int v = a[i];\nb[i] = n > 0 ? 1 : v;", "k<<<2, 64>>>(raw, b, N);"
    ),
    "a timer with a wait": program(
        COPY, f"auto start = {CLOCK};\n{USUAL}\ncudaDeviceSynchronize();\nauto took = {CLOCK} - start;"
    ),
    "all bits set": program(COPY, "cudaMemset(a, -1, sizeof h), cudaMemset(raw, 0x7f, sizeof h);\n" + USUAL),
    "one array carved in two": program(
        "extern __shared__ int keys[];\nint *values = keys + 64;\nkeys[t] = a[i];\nvalues[t] = 2;\n"
        "__syncthreads();\nb[i] = keys[63 - t] * values[t];",
        "k<<<2, 64, 512>>>(a, b, N);",
    ),
    "rows walked as one": program(
        "__shared__ int s[4][16];\nint *flat = &s[0][0];\nflat[t] = a[i];\n__syncthreads();\n"
        "b[i] = s[t / 16][t % 16];"
    ),
    "a guarded division": program("b[i] = t ? a[i] / t : 0;"),
    "a float divided by zero": program("b[i] = isinf(1.0f / t);"),
    "a caller's local": program(
        "int own[2] = {t, t};\nb[i] = *second(own);",
        before="__device__ int *second(int *p) { return p + 1; }",
    ),
}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind in FAULTS for name in FAULTS[kind]])
def test_a_fault_is_one_mistake_at_its_line(check, kind, name):
    source = FAULTS[kind][name]
    assert mistakes(check(source)) in [[(kind, line)] for line in marked(source)]


@pytest.mark.parametrize("name", CORRECT)
def test_a_look_alike_raises_nothing(check, name):
    assert findings(check(CORRECT[name])) == []
