// Make out[i] the sum of in[i - 2] to in[i + 2], taking 0 beyond
// the ends. To stay within the budget, have each block load its
// elements and their halo into shared memory once.
//
// CASE 16
// CASE 45
// HIDDEN CASE 1
// HIDDEN CASE 513
// LIMIT global_loads 1.25
#include <cstdlib>

#define BLOCK 16
#define RADIUS 2

__global__ void stencil(const int* in, int* out, int n) {
  __shared__ int tile[BLOCK + 2 * RADIUS];
  // BEGIN SOLUTION
  int first = blockIdx.x * BLOCK - RADIUS;
  for (int k = threadIdx.x; k < BLOCK + 2 * RADIUS; k += BLOCK)
    tile[k] = first + k >= 0 && first + k < n ? in[first + k] : 0;
  __syncthreads();
  int total = 0;
  for (int k = 0; k <= 2 * RADIUS; k++) total += tile[threadIdx.x + k];
  int i = blockIdx.x * BLOCK + threadIdx.x;
  if (i < n) out[i] = total;
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 16;
  int* in;
  cudaMallocManaged(&in, n * sizeof(int));
  for (int i = 0; i < n; i++) in[i] = i * 5 % 9 + 1;
  int* out;
  cudaMallocManaged(&out, n * sizeof(int));
  for (int i = 0; i < n; i++) out[i] = -1;
  stencil<<<(n + BLOCK - 1) / BLOCK, BLOCK>>>(in, out, n);
  cudaDeviceSynchronize();
}
