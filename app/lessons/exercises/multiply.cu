// Compute C = A B for row-major matrices of n by n, for any n.
// The budget of loads can only be met with tiles in shared memory.
//
// CASE 8
// CASE 10
// HIDDEN CASE 3
// HIDDEN CASE 33
// LIMIT global_loads 1.25
#include <cstdlib>

#define TILE 4

__global__ void multiply(const float* A, const float* B,
                         float* C, int n) {
  __shared__ float As[TILE][TILE], Bs[TILE][TILE];
  // BEGIN SOLUTION
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float dot = 0;
  for (int m = 0; m < n; m += TILE) {
    As[ty][tx] = row < n && m + tx < n ? A[row * n + m + tx] : 0;
    Bs[ty][tx] = m + ty < n && col < n ? B[(m + ty) * n + col] : 0;
    __syncthreads();
    for (int k = 0; k < TILE; k++) dot += As[ty][k] * Bs[k][tx];
    __syncthreads();
  }
  if (row < n && col < n) C[row * n + col] = dot;
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  float* A;
  cudaMallocManaged(&A, n * n * sizeof(float));
  for (int i = 0; i < n * n; i++) A[i] = i % 5;
  float* B;
  cudaMallocManaged(&B, n * n * sizeof(float));
  for (int i = 0; i < n * n; i++) B[i] = i * 3 % 7 - 2;
  float* C;
  cudaMallocManaged(&C, n * n * sizeof(float));
  for (int i = 0; i < n * n; i++) C[i] = -1;
  int blocks = (n + TILE - 1) / TILE;
  multiply<<<dim3(blocks, blocks), dim3(TILE, TILE)>>>(A, B, C, n);
  cudaDeviceSynchronize();
}
