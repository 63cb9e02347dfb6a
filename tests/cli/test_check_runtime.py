"""The CUDA runtime: where the host waits, its handles, its memory and what it says of the GPU.

What waits is from "API synchronization behavior" in CUDA's runtime reference.
"""

import pytest
from check_reports import findings, kinds, marked


def program(body, before=""):
    """`k` numbers 32 elements, and OUT copies them to `pinned` in the stream `s`."""
    return f"""#include <cstdio>
#include <cstdlib>
#define SAY(call) puts(cudaGetErrorName(call))
#define OUT cudaMemcpyAsync(pinned, d, 128, cudaMemcpyDeviceToHost, s)
__global__ void k(int *a) {{ a[threadIdx.x] = threadIdx.x; }}
{before}
int main() {{
int *d, *e, *pinned, *managed;
cudaStream_t s;
cudaEvent_t start, stop;
float ms = -1;
cudaMalloc(&d, 128), cudaMalloc(&e, 128), cudaMallocHost(&pinned, 128), cudaMallocManaged(&managed, 128);
cudaStreamCreate(&s), cudaEventCreate(&start), cudaEventCreate(&stop);
{body}
}}
"""


def lines_of(report):
    return [(finding["kind"], finding["line"]) for finding in findings(report)]


QUEUED = "k<<<1, 32, 0, s>>>(d);\nOUT;\n"
READ = '\nprintf("%d", pinned[5]);  // here'
CALLBACKS = """volatile int done, calls;
struct Job { volatile int *flag; };
void idle(void *) {}
void count(void *) { calls = calls + 1; }
void finish(void *) { done = 1; }
void tell(void *job) { *((Job *)job)->flag = 1; }
void show(cudaStream_t, cudaError_t error, void *data) { printf("%d", error + ((int *)data)[5]); }"""

NO_WAIT = {
    "a query of the stream": "cudaStreamQuery(s);",
    "a query of an event": "cudaEventRecord(stop, s);\ncudaEventQuery(stop);",
    "a query after one about older work": f"cudaStreamQuery(s);\ncudaStreamSynchronize(s);\n{QUEUED}"
    "cudaStreamQuery(s);",
    "freeing in the stream": "cudaFreeAsync(d, s);",
    "a host function": "cudaLaunchHostFunc(s, idle, 0);",
    "a host function whose news nobody reads": "cudaLaunchHostFunc(s, count, 0);",
    "a copy within the device": "cudaMemcpy(e, d, 128, cudaMemcpyDeviceToDevice);",
    "a memset on the device": "cudaMemset(e, 0, 128);",
    "an asynchronous memset of pinned memory": "cudaMemsetAsync(pinned, 0, 4);",
    "destroying the stream": "cudaStreamDestroy(s);",
}

WAITS = {
    "polling the stream": "while (cudaStreamQuery(s) == cudaErrorNotReady) {}",
    "polling the default stream": "while (cudaStreamQuery(0)) {}",
    "polling an event": "cudaEventRecord(stop, s);\nwhile (cudaEventQuery(stop) != cudaSuccess) {}",
    "polling between launches": "while (cudaStreamQuery(s)) k<<<1, 32, 0, s>>>(e);",
    "a wait if the query fails": "if (cudaStreamQuery(s) != cudaSuccess) cudaStreamSynchronize(s);",
    "a callback's global flag": "cudaLaunchHostFunc(s, finish, 0);\nwhile (!done) {}",
    "a callback's flag behind a pointer": "volatile int flag = 0;\nJob job{&flag};\n"
    "cudaLaunchHostFunc(s, tell, &job);\nwhile (!flag) {}",
    "a memset of pinned memory": "cudaMemset(pinned, 0, 4);",
    "a copy from the device": "int one;\ncudaMemcpy(&one, d, 4, cudaMemcpyDeviceToHost);",
    "an asynchronous copy to pageable memory": "int one;\ncudaMemcpyAsync(&one, d, 4, cudaMemcpyDefault, s);",
    "freeing": "cudaFree(e);",
}


@pytest.mark.parametrize("name", NO_WAIT)
def test_this_is_no_wait(check, name):
    source = program(QUEUED + NO_WAIT[name] + READ, CALLBACKS)
    assert lines_of(check(source)) == [("missing_sync", *marked(source))]


@pytest.mark.parametrize("name", WAITS)
def test_this_is_a_wait(check, name):
    report = check(program(QUEUED + WAITS[name] + READ, CALLBACKS))
    assert (report["output"], findings(report)) == ("5", [])


def test_a_callback_sees_the_work_before_it_and_no_other(check):
    call = "cudaStreamAddCallback({}, show, pinned, 0);\ncudaDeviceSynchronize();"
    report = check(program(QUEUED + call.format("s"), CALLBACKS))
    assert (report["output"], findings(report)) == ("5", [])
    other = "cudaStream_t other;\ncudaStreamCreate(&other);\n"
    assert kinds(check(program(other + QUEUED + call.format("other"), CALLBACKS))) == {"missing_sync"}


def test_not_ready_is_an_answer_and_no_error(check):
    body = "SAY(cudaStreamQuery(s));\nSAY(cudaGetLastError());\ncudaDeviceSynchronize();\n"
    report = check(program(f"SAY(cudaStreamQuery(s));\n{QUEUED}{body}SAY(cudaStreamQuery(s));"))
    assert report["output"].split() == ["cudaSuccess", "cudaErrorNotReady", "cudaSuccess", "cudaSuccess"]


def test_an_unfinished_event_has_no_time(check):
    timed = "cudaEventRecord(start);\nk<<<1, 32>>>(d);\ncudaEventRecord(stop);  // cause\n"
    ask = 'SAY(cudaEventElapsedTime(&ms, start, stop));  // here\nprintf("%d", ms < 0);'
    source = program(timed + ask)
    report = check(source)
    assert report["output"] == "cudaErrorNotReady\n1"
    assert lines_of(report) == [("missing_sync", *marked(source))]
    assert [cause["line"] for cause in findings(report)[0]["causes"]] == marked(source, "cause")
    report = check(program(timed + "cudaEventSynchronize(stop);\n" + ask))
    assert (report["output"], findings(report)) == ("cudaSuccess\n0", [])


BAD_HANDLES = {
    "an element": ("cudaStream_t t[2];\ncudaStreamCreate(t);\nk<<<1, 32, 0, t[1]>>>(d);", "never created"),
    "a variable": ("cudaStream_t t;\ncudaMemsetAsync(d, 0, 128, t);", "never created"),
    "a destroyed stream": ("cudaStreamDestroy(s);\ncudaStreamSynchronize(s);", "already destroyed"),
    "a stream destroyed twice": ("cudaStreamDestroy(s);\ncudaStreamDestroy(s);", "already destroyed"),
    "an event": ("cudaEvent_t never;\ncudaEventRecord(never);", "never created"),
    "a destroyed event": ("cudaEventDestroy(stop);\ncudaEventRecord(stop);", "already destroyed"),
}


@pytest.mark.parametrize("name", BAD_HANDLES)
def test_a_bad_handle_is_an_error(check, name):
    body, why = BAD_HANDLES[name]
    source = program(body + "  // here\nSAY(cudaGetLastError());")
    report = check(source)
    assert lines_of(report) == [("bad_pointer", *marked(source))]
    assert why in findings(report)[0]["message"]
    assert (report["output"], report["launches"]) == ("cudaErrorInvalidResourceHandle\n", [])


def test_a_stream_of_zero_is_the_default_one(check):
    body = "cudaStream_t t[2] = {};\nstatic cudaStream_t u;\nk<<<1, 32, 0, t[1]>>>(d);\n"
    report = check(program(body + "SAY(cudaStreamSynchronize(u));"))
    assert (report["output"], findings(report)) == ("cudaSuccess\n", [])


@pytest.mark.parametrize("wait", ["cudaStreamSynchronize(s);", ""])
def test_destroyed_streams_do_not_count(check, wait):
    turn = f"cudaStreamCreate(&s);\ncudaMemsetAsync(big + i, 0, 1, s);\n{wait}\ncudaStreamDestroy(s);"
    report = check(program(f"char *big;\ncudaMalloc(&big, 2500);\nfor (int i = 0; i < 2500; i++) {{{turn}}}"))
    assert report["complete"] and findings(report) == []


def test_a_destroyed_stream_can_still_race(check):
    body = "k<<<1, 32, 0, s>>>(d);\ncudaStreamDestroy(s);\ncudaStreamCreate(&s);\nk<<<1, 32, 0, s>>>(d);"
    assert kinds(check(program(body))) == {"stream_race"}


REGISTER = "int *h = (int *)calloc(64, 4);\ncudaHostRegister(h, 128, cudaHostRegisterMapped);\n"


def test_registered_memory_is_pinned_until_it_is_unregistered(check):
    launch = "cudaHostGetDevicePointer(&e, h, 0);\nk<<<1, 32>>>(e);\n"
    end = 'printf("%d", h[5]);\ncudaHostUnregister(h);\nfree(h);'
    report = check(program(REGISTER + launch + "cudaDeviceSynchronize();\n" + end))
    assert (report["output"], findings(report)) == ("5", [])
    assert kinds(check(program(REGISTER + launch + end))) == {"missing_sync"}
    assert kinds(check(program(REGISTER + "cudaHostUnregister(h);\n" + launch))) == {"wrong_side"}
    assert kinds(check(program(REGISTER + "cudaFreeHost(h);"))) == {"wrong_side"}


@pytest.mark.parametrize(("first", "found"), [(0, {"missing_sync"}), (32, set())])
def test_only_a_copy_to_the_registered_part_is_asynchronous(check, first, found):
    assert kinds(check(program(f"{REGISTER}pinned = h + {first};\n{QUEUED}{READ}"))) == found


def test_memory_is_registered_once(check):
    calls = ["cudaHostRegister(h + 8, 128, 0)", "cudaHostUnregister(h)", "cudaHostUnregister(h)"]
    output = check(program(REGISTER + "".join(f"SAY({call});" for call in calls)))["output"]
    assert output.split() == [
        "cudaErrorHostMemoryAlreadyRegistered",
        "cudaSuccess",
        "cudaErrorHostMemoryNotRegistered",
    ]


def test_a_t4_has_its_own_memory(check):
    body = """cudaDeviceProp p;
cudaGetDeviceProperties(&p, 0);
printf("%zu %d %.0f\\n", p.totalGlobalMem >> 20, p.memoryBusWidth,
       2.0 * p.memoryClockRate * p.memoryBusWidth / 8e6);
SAY(cudaMalloc(&d, 40ull << 30));"""
    assert check(program(body), "--gpu", "t4")["output"] == "15110 256 320\ncudaErrorMemoryAllocation\n"
    assert check(program(body))["output"] == "81079 5120 3352\ncudaSuccess\n"


@pytest.mark.parametrize(("gpu", "result"), [("t4", "cudaSuccess"), ("k80", "cudaErrorMemoryAllocation")])
def test_managed_memory_may_exceed_the_gpus_from_capability_6(check, gpu, result):
    body = "SAY(cudaMallocManaged(&d, 20ull << 30));\nSAY(cudaMallocHost(&e, 20ull << 30));"
    assert check(program(body), "--gpu", gpu)["output"].split() == [result, "cudaSuccess"]


def test_managed_memory_beyond_the_gpus_need_not_all_be_written(check):
    body = "cudaMallocManaged(&pinned, 20ull << 30);\nk<<<1, 32>>>(pinned);\ncudaDeviceSynchronize();"
    report = check(program(body + READ), "--gpu", "t4")
    assert (report["output"], findings(report)) == ("5", [])


def test_much_asynchronous_work_runs_whole(check):
    body = """int n = 20000;
cudaStream_t four[4];
for (auto &one : four) cudaStreamCreate(&one);
cudaMallocHost(&pinned, n * 128), cudaMalloc(&d, n * 128);
for (int i = 0; i < n; i++) {
  k<<<1, 32, 0, four[i % 4]>>>(d + i * 32);
  cudaMemcpyAsync(pinned + i * 32, d + i * 32, 128, cudaMemcpyDeviceToHost, four[i % 4]);
}
cudaDeviceSynchronize();
printf("%d", pinned[n * 32 - 1]);"""
    report = check(program(body))
    assert (report["complete"], report["output"], findings(report)) == (True, "31", [])


@pytest.mark.parametrize(
    "step",
    [
        "total += strtol(p, &p, 10);",
        "total += strtod(p, &p);",
        'char word[8] = ""; total += atoi(strncpy(word, p, 5)); p = strstr(p, "5 ") + 2;',
        'int value, used; sscanf(p, "%d%n", &value, &used); total += value; p += used;',
        'total += strncmp(p, "12345", 5) == 0 && strcmp(p, "2") < 0 ? atoi(p) : 0; p += 6;',
    ],
)
def test_parsing_along_a_buffer_runs_whole(check, step):
    report = check(f"""int main() {{
  char *p = (char *)calloc(600001, 1);
  for (int i = 0; i < 100000; i++) memcpy(p + 6 * i, "12345 ", 6);
  long total = 0;
  for (int i = 0; i < 100000; i++) {{ {step} }}
  printf("%ld", total);
}}""")
    assert (report["complete"], report["output"]) == (True, str(12345 * 100000))


def test_a_number_is_read_whole_however_far_it_lies(check):
    report = check("""int main() {
  char text[400], word[400];
  for (int spaces = 0; spaces < 300; spaces++) {
    sprintf(text, "%*s1.5e+3 infinity", spaces, "");
    char *end;
    double x = 0;
    if (strtod(text, &end) != 1500 || strtod(end, &end) < 1e300 || *end) return 1;
    if (sscanf(text, "%lf%s", &x, word) != 2 || x != 1500 || strcmp(word, "infinity")) return 1;
    strcpy(word, text)[spaces] = '2';
    if (strcmp(text, word) >= 0 || strncmp(text, word, spaces) != 0) return 1;
  }
  printf("all");
}""")
    assert report["output"] == "all"


def test_printf_pads_to_any_width(check):
    assert check('int main() { printf("%d", printf("%5000d", 1)); }')["output"] == f"{1:5000}5000"


@pytest.mark.parametrize(
    ("group", "threads", "places", "output"),
    [
        ("cg::tiled_partition(cg::this_thread_block(), 32)", 40, (0, 39), "32 708"),
        ("cg::tiled_partition(cg::tiled_partition(cg::this_thread_block(), 16), 4)", 22, (5, 21), "104 102"),
        ("cg::tiled_partition(cg::coalesced_threads(), 4)", 32, (1, 3, 5, 7, 31), "4 104 204 304 304"),
    ],
)
def test_a_tile_takes_its_parents_threads_by_rank(check, group, threads, places, output):
    shown = "".join(f'printf("%d ", a[{place}]);' for place in places)
    report = check(f"""#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void k(int *a) {{
  a[threadIdx.x] = 0;
  if ({int("coalesced" in group)} && threadIdx.x % 2 == 0) return;
  auto tile = {group};
  a[threadIdx.x] = tile.thread_rank() * 100 + tile.size();
  tile.sync();
}}
int main() {{
  int *a;
  cudaMallocManaged(&a, {threads} * 4);
  k<<<1, {threads}>>>(a);
  cudaDeviceSynchronize();
  {shown}
}}""")
    assert (report["output"].strip(), findings(report)) == (output, [])


def test_a_toolkit_header_may_be_in_quotes(check):
    assert check('#include "cuda_gl_interop.h"\nint main() { printf("1"); }')["output"] == "1"


def test_the_driver_api_is_known_by_name(check, obstacle):
    kernel = "__global__ void k(unsigned long long *out, CUtexObject handle) { out[threadIdx.x] = handle; }"
    assert len(check(f"#include <cuda.h>\n{kernel}")["launches"]) == 1
    for statement in ("cuInit(0);", 'CUmodule module = 0; printf("%p", module);'):
        assert obstacle(f"#include <cuda.h>\nint main() {{ {statement} }}").kind == "unsupported"


def test_a_run_goes_as_far_as_a_function_of_a_library(obstacle):
    found = obstacle('extern "C" void view(int);\nint main() {\nprintf("1");\nview(64);\n}')
    assert (found.kind, found.line, found.report["output"]) == ("unsupported", 4, "1")
    mismatch = obstacle("void view(int);\nint main() { view(64); }\nvoid view(float) {}")
    assert mismatch.kind != "unsupported" and mismatch.says("view is declared")
