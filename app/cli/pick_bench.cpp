#include "app/cli/pick_bench.hpp"

#include <chrono>

#include "app/figure/typeset.hpp"
#include "app/layout/code/arrangement.hpp"
#include "app/recording/recorded_run.hpp"
#include "app/report/wire.hpp"

namespace gridscope {
namespace {

constexpr const char* kKernels = R"(
__global__ void add(const float* a, const float* b, float* c) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}
__global__ void multiply(const float* a, const float* b, float* c, int n) {
  __shared__ float left[16][16], right[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * 16 + ty, column = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[ty][tx] = a[row * n + tile + tx];
    right[ty][tx] = b[(tile + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
}
__global__ void count(float* c) {
  for (int i = 0; i < 100000; ++i) {
    c[threadIdx.x] = i;
    __syncthreads();
  }
}
int main() {
  float *a, *b, *c;
  int n = 1 << 20;
  cudaMallocManaged(&a, 4 * n), cudaMallocManaged(&b, 4 * n), cudaMallocManaged(&c, 4 * n);
  for (int i = 0; i < n; ++i) a[i] = b[i] = i % 7;
)";

double medianMs(int repeats, const auto& work) {
  std::vector<double> times;
  for (int i = 1; i <= repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    work(u64(i));
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

PickTiming measure(const char* name, const std::string& launch, int repeats) {
  Scene scene = sceneOfSources({{"bench.cu", kKernels + launch + ";\n}"}});
  RecordedRun recorded;
  std::optional<CodeRun> run;
  // As the window gets it.
  const auto ask = [&] {
    CodeQuery query = queryFor(scene, run ? &*run : nullptr);
    query.request.is_whole = true;
    run.emplace(query, reportFromWire(toWire(recorded.answer(query.whole()).value())));
    followRun(scene, *run);
  };
  PickTiming timing{name, medianMs(1, [&](u64) { ask(); })};
  const Dim3 threads = scene.launch.extent();
  timing.thread_ms = medianMs(repeats, [&](u64 turn) {
    scene.selection = unflatten(volume<u64>(threads) - 1 - turn * 4099 % volume<u64>(threads), threads);
    ask();
  });
  timing.element_ms = medianMs(repeats, [&](u64 turn) {
    scene.code.view.element = {"c", i64(turn * 4099 % volume<u64>(threads))};
    ask();
  });
  timing.step_ms = medianMs(repeats, [&](u64 turn) {
    scene.code.view.time = {u32(run->timeline()->phases.size() * turn / u64(repeats))};
    const Traced traced(scene, *run);
    drawTime(traced, arrangeTime(traced, {Vec2(0), {900, 900}}), measureText);
  });
  timing.scroll_ms = medianMs(repeats, [&](u64 turn) {
    for (const char* buffer : {"a", "b", "c"})
      scene.code.view.cameras[buffer].first = turn * 150'001 % volume<u64>(threads);
    scene.code.view.element.reset();
    ask();
  });
  return timing;
}

}  // namespace

std::vector<PickTiming> measurePicks(int repeats) {
  return {measure("add, 2^20 threads", "add<<<4096, 256>>>(a, b, c)", repeats),
          measure("multiply, 512x512", "multiply<<<dim3(32, 32), dim3(16, 16)>>>(a, b, c, 512)", repeats),
          measure("100,000 phases", "count<<<1, 16>>>(c)", repeats)};
}

}  // namespace gridscope
