// Add two vectors of any length n. Launch enough blocks of 16
// threads, and keep the spare threads from doing harm.
//
// CASE 32
// CASE 37
// CASE 5
// HIDDEN CASE 2049
// LIMIT global_stores 1
#include <cstdlib>

__global__ void add(float* a, float* b, float* sum, int n) {
  // BEGIN SOLUTION
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
  // END SOLUTION
}

void launch(float* a, float* b, float* sum, int n) {
  // BEGIN SOLUTION
  add<<<(n + 15) / 16, 16>>>(a, b, sum, n);
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 32;
  float* a;
  cudaMallocManaged(&a, n * sizeof(float));
  for (int i = 0; i < n; i++) a[i] = i;
  float* b;
  cudaMallocManaged(&b, n * sizeof(float));
  for (int i = 0; i < n; i++) b[i] = i % 4 + 0.5f;
  float* sum;
  cudaMallocManaged(&sum, n * sizeof(float));
  for (int i = 0; i < n; i++) sum[i] = -1;
  launch(a, b, sum, n);
  cudaDeviceSynchronize();
}
