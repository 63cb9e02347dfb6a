#include "statistics.h"

static int blocks(int n) { return (n + 127) / 128; }

namespace {
__global__ void gather(const float* samples, int n, stats::Summary* all) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  atomicAdd(&all->sum, samples[i]);
  if (samples[i] > 0) atomicAdd(&all->positive, 1);
}
}  // namespace

stats::Summary stats::summarize(const float* samples, int n) {
  calls += twice(1);
  float* copy;
  Summary *all, result{};
  cudaMalloc(&copy, n * sizeof(float));
  cudaMalloc(&all, sizeof result);
  cudaMemcpy(copy, samples, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(all, 0, sizeof result);
  gather<<<blocks(n), 128>>>(copy, n, all);
  cudaMemcpy(&result, all, sizeof result, cudaMemcpyDeviceToHost);
  return result;
}

namespace stats {
template <class T> T largest(T a, T b) { return a < b ? b : a; }
template int largest<int>(int, int);
}  // namespace stats
