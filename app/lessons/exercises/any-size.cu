// The launch is fixed at 2 blocks of 32 threads, but n is not.
// Add 3*x[i] to each y[i] with a grid-stride loop, so that
// neighboring threads take neighboring elements.
//
// CASE 40
// CASE 200
// HIDDEN CASE 3001
// LIMIT global_stores 1
// FORBID uncoalesced
#include <cstdlib>

__global__ void saxpy(const float* x, float* y, int n) {
  // BEGIN SOLUTION
  int step = gridDim.x * blockDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) y[i] += 3 * x[i];
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 40;
  float* x;
  cudaMallocManaged(&x, n * sizeof(float));
  for (int i = 0; i < n; i++) x[i] = i % 7 + 1;
  float* y;
  cudaMallocManaged(&y, n * sizeof(float));
  for (int i = 0; i < n; i++) y[i] = i % 10;
  saxpy<<<2, 32>>>(x, y, n);
  cudaDeviceSynchronize();
}
