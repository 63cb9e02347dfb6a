// Scenes of the Code tab.
#pragma once

#include "app/recording/run_code.hpp"

namespace gridscope {

inline Scene sceneOfCode(std::string source, Launch launch = {}) {
  Scene scene = sceneOfSources({{"test.cu", std::move(source)}});
  scene.launch = launch;
  return scene;
}

// Two launches. The second has 3 blocks where it needs 4, and so leaves 232 elements unwritten.
constexpr const char* kTwoLaunches = R"(#include <cstdio>
__global__ void hello() { printf("hi %d\n", threadIdx.x); }
__global__ void fill(int* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = i;
}
int main() {
  int n = 1000, *out;
  cudaMalloc(&out, n * sizeof(int));
  hello<<<1, 2>>>();
  fill<<<n / 256, 256>>>(out, n);
  cudaDeviceSynchronize();
}
)";

}  // namespace gridscope
