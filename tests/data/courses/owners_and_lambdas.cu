// Owners of device memory, a base that puts its objects in managed memory, and kernels that take lambdas.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <new>
#include <numeric>
#include <string>
#include <vector>

struct DeviceFree {
  void operator()(float* pointer) const { printf("freed %d\n", cudaFree(pointer)); }
};
using Buffer = std::unique_ptr<float[], DeviceFree>;

Buffer allocate(int n) {
  float* pointer;
  cudaMallocManaged(&pointer, n * sizeof(float));
  return Buffer(pointer);
}

struct OnBothSides {
  void* operator new(size_t bytes) {
    void* pointer;
    cudaMallocManaged(&pointer, bytes);
    return pointer;
  }
  void operator delete(void* pointer) { printf("released %d\n", cudaFree(pointer)); }
};
struct Total : OnBothSides {
  float sum = 0.5f;
  ~Total() { printf("total %.1f\n", sum); }
};

struct Step {
  virtual ~Step() = default;
  virtual std::string name() const = 0;
};
struct Named : Step {
  std::string own;
  explicit Named(std::string text) : own(std::move(text)) {}
  std::string name() const override { return "step " + own; }
};

template <class Body>
__global__ void each(int n, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}
template <class Body>
void forAll(int n, Body body) { each<<<(n + 31) / 32, 32>>>(n, body); }

int main() {
  const int n = 50;
  Buffer first = allocate(n);
  const Buffer owner = std::move(first);
  float* values = owner.get();
  std::iota(values, values + n, 1.0f);
  Total* total = new Total;
  forAll(n, [=] __device__(int i) { values[i] *= 2; });
  forAll(n, [=] __device__(int i) { values[i] += i % 7 * 20; });
  forAll(n, [=] __device__(int i) { atomicAdd(&total->sum, values[i]); });
  cudaDeviceSynchronize();
  delete total;
  std::sort(values, values + n, [](float a, float b) { return a > b; });
  printf("%d, %.0f, %ld\n", first == nullptr, owner[0], (long)std::count_if(values, values + n, [](float x) { return x > 100; }));

  std::vector<std::unique_ptr<Step>> steps;
  for (const char* text : {"load", "run"}) steps.push_back(std::make_unique<Named>(text));
  for (const auto& step : steps) puts(step->name().c_str());
  alignas(Total) char room[sizeof(Total)];
  (::new (room) Total)->~Total();
}
