#include <chrono>
#include <cstdlib>
#include <iomanip>
#include <iostream>

constexpr int kBins = 11;

class DeviceArray {
 public:
  explicit DeviceArray(size_t count) : count_(count) {
    cudaMalloc(&data_, bytes());
    cudaMemset(data_, 0, bytes());
  }
  ~DeviceArray() { cudaFree(data_); }
  DeviceArray(const DeviceArray&) = delete;

  void upload(const int* from) { cudaMemcpy(data_, from, bytes(), cudaMemcpyHostToDevice); }
  void download(int* to) const { cudaMemcpy(to, data_, bytes(), cudaMemcpyDeviceToHost); }
  int* get() const { return data_; }

 private:
  size_t bytes() const { return count_ * sizeof(int); }
  int* data_ = nullptr;
  size_t count_;
};

__global__ void Count(const int* rolls, int n, int* bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(bins + rolls[i] - 2, 1);
}

int main(int argc, char* argv[]) {
  using namespace std::chrono;
  const int n = argc == 2 ? std::atoi(argv[1]) : 36000;
  int* rolls = new int[n];
  std::srand(7);
  for (int i = 0; i < n; ++i) {
    rolls[i] = std::rand() % 6 + 1;
    rolls[i] += std::rand() % 6 + 1;
  }

  DeviceArray device_rolls(n), device_bins(kBins);
  device_rolls.upload(rolls);
  steady_clock::time_point begin = steady_clock::now();
  Count<<<(n + 511) / 512, 512>>>(device_rolls.get(), n, device_bins.get());
  cudaDeviceSynchronize();
  duration<double, std::milli> spent = steady_clock::now() - begin;
  std::cout << "Time: " << spent.count() << " ms" << std::endl;

  int bins[kBins]{};
  device_bins.download(bins);
  std::cout << std::left << std::setw(6) << "sum" << std::right << std::setw(8) << "count" << std::setw(9) << "share" << "\n";
  for (int b = 0; b < kBins; ++b)
    std::cout << std::left << std::setw(6) << b + 2 << std::right << std::setw(8) << bins[b] << std::setw(8)
              << std::fixed << std::setprecision(2) << 100.0 * bins[b] / n << "%\n";
  std::cout << std::scientific << std::setprecision(3) << double(n) << " rolls" << std::endl;
  delete[] rolls;
}
