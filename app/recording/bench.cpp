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
}

__global__ void reduce(const float* in, float* out) {
  __shared__ float sums[256];
  sums[threadIdx.x] = in[blockIdx.x * 256 + threadIdx.x];
  for (int stride = 128; stride > 0; stride /= 2) {
    __syncthreads();
    if (threadIdx.x < stride) sums[threadIdx.x] += sums[threadIdx.x + stride];
  }
  if (threadIdx.x == 0) out[blockIdx.x] = sums[0];
}

__global__ void stencil(const float* in, float* out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, i = y * width + x;
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
    out[i] = (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]) / 4;
}

__global__ void histogram(int* bins) {
  __shared__ int counts[256];
  counts[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&counts[(blockIdx.x * 256 + threadIdx.x) * 2654435761u >> 24], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], counts[threadIdx.x]);
}

__global__ void collatz(int* steps) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
  for (long long value = i + 1; value != 1; ++count) value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  steps[i] = count;
}

__global__ void gather(const float* in, float* out, int n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i * 2654435761u % n];
})";

KernelTiming measure(const char* kernel, Dim3 data, Dim3 block, int repeats) {
  const Request request{.files = {{"bench.cu", kSource}},
                        .is_whole = true,
                        .grid = data / block,
                        .block = block,
                        .data = data,
                        .kernel = kernel};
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
          measure("tiledMultiply", {512, 512, 1}, {16, 16, 1}, repeats),
          measure("reduce", {1 << 20, 1, 1}, {256, 1, 1}, repeats),
          measure("stencil", {1024, 1024, 1}, {32, 8, 1}, repeats),
          measure("histogram", {1 << 20, 1, 1}, {256, 1, 1}, repeats),
          measure("collatz", {1 << 16, 1, 1}, {256, 1, 1}, repeats),
          measure("gather", {1 << 20, 1, 1}, {256, 1, 1}, repeats)};
}

}  // namespace gridscope
