#include "app/recording/bench.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "app/recording/recorded_run.hpp"

namespace gridscope {
namespace {

constexpr const char* kSource = R"(
__global__ void vectorAdd(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

__global__ void tiledMultiply(const float* a, const float* b, float* c, int n) {
  __shared__ float left[16][16], right[16][16];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * 16 + ty, column = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    left[ty][tx] = a[row * n + tile + tx];
    right[ty][tx] = b[(tile + ty) * n + column];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  c[row * n + column] = sum;
})";

KernelTiming measure(const char* kernel, Dim3 data, Dim3 block, int repeats) {
  const Request request{
      .files = {{"bench.cu", kSource}}, .grid = data / block, .block = block, .data = data, .kernel = kernel};
  KernelTiming timing{kernel, volume<u64>(data)};
  std::vector<double> times;
  for (int i = 0; i < repeats; ++i) {
    const auto start = std::chrono::steady_clock::now();
    const Report report = RecordedRun().answer(request).value();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    if (!report.diagnostics.empty() || !report.complete)
      throw std::runtime_error(timing.name + " did not run whole");
    timing.accesses = 0;
    for (const AccessReport& access : report.launches[0].accesses)
      timing.accesses += access.requests * kWarpSize;
  }
  std::ranges::sort(times);
  timing.median_ms = times[times.size() / 2];
  return timing;
}

}  // namespace

std::vector<KernelTiming> measureKernels(int repeats) {
  return {measure("vectorAdd", {1 << 18, 1, 1}, {256, 1, 1}, repeats),
          measure("vectorAdd", {1 << 22, 1, 1}, {256, 1, 1}, repeats),
          measure("tiledMultiply", {64, 64, 1}, {16, 16, 1}, repeats),
          measure("tiledMultiply", {256, 256, 1}, {16, 16, 1}, repeats)};
}

}  // namespace gridscope
