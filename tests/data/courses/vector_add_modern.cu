#include <algorithm>
#include <cassert>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <vector>

using std::cout;
using std::vector;

__global__ void vectorAdd(const int *__restrict a, const int *__restrict b, int *__restrict c, std::size_t n) {
  const auto tid = static_cast<std::size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (tid < n) c[tid] = a[tid] + b[tid];
}

void verify(const vector<int> &a, const vector<int> &b, const vector<int> &c) {
  for (std::size_t i = 0; i < a.size(); i++) assert(c[i] == a.at(i) + b[i]);
}

int main() {
  constexpr int N = 1 << 14;
  constexpr size_t bytes = sizeof(int) * N;

  vector<int> a;
  a.reserve(N);
  for (int i = 0; i < N; i++) a.push_back(std::rand() % 100);
  vector<int> b(N, 7), c(N);
  for (auto &value : b) value += std::rand() % 10;

  int *d_a{nullptr}, *d_b{nullptr}, *d_c{nullptr};
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_c, bytes);
  cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, &b[0], bytes, cudaMemcpyHostToDevice);

  const int threads = std::min(N, 1024);
  const auto start = std::chrono::high_resolution_clock::now();
  vectorAdd<<<(N + threads - 1) / threads, threads>>>(d_a, d_b, d_c, c.size());
  cudaMemcpy(c.data(), d_c, bytes, cudaMemcpyDeviceToHost);
  const auto stop = std::chrono::high_resolution_clock::now();
  cout << "time: " << std::chrono::duration_cast<std::chrono::microseconds>(stop - start).count() << " us\n";

  verify(a, b, c);
  cout << "first " << c.front() << ", last " << c.back() << '\n' << "All good\n";
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);
}
