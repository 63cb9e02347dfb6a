// Count how often each of the values 0 to 7 occurs in data, which
// has a thread for each element. The bins start at 0. Many
// threads want the same bin at once.
//
// CASE 20
// CASE 150
// HIDDEN CASE 1
// HIDDEN CASE 2500
// LIMIT global_loads 1.5
#include <cstdlib>

#define BINS 8

__global__ void histogram(const int* data, int* bins, int n) {
  // BEGIN SOLUTION
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[data[i]], 1);
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 20;
  int* data;
  cudaMallocManaged(&data, n * sizeof(int));
  for (int i = 0; i < n; i++) data[i] = (i * i + i / 3) % BINS;
  int* bins;
  cudaMallocManaged(&bins, BINS * sizeof(int));
  for (int i = 0; i < BINS; i++) bins[i] = 0;
  histogram<<<(n + 63) / 64, 64>>>(data, bins, n);
  cudaDeviceSynchronize();
}
