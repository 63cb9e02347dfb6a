// Transpose a row-major matrix through a tile in shared memory.
// Every global access must be coalesced, and no shared access
// may have a bank conflict.
//
// CASE 32 32
// CASE 64 40
// HIDDEN CASE 72 104
// FORBID uncoalesced bank_conflict
#include <cstdlib>

#define TILE 32

// in has `height` rows of `width`, and out `width` rows of `height`.
__global__ void transpose(const int* in, int* out,
                          int width, int height) {
  // BEGIN SOLUTION
  __shared__ int tile[TILE][TILE + 1];
  int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
  if (x < width && y < height) tile[threadIdx.y][threadIdx.x] = in[y * width + x];
  __syncthreads();
  x = blockIdx.y * TILE + threadIdx.x, y = blockIdx.x * TILE + threadIdx.y;
  if (x < height && y < width) out[y * height + x] = tile[threadIdx.x][threadIdx.y];
  // END SOLUTION
}

int main(int argc, char** argv) {
  int width = argc > 1 ? atoi(argv[1]) : 32, height = argc > 2 ? atoi(argv[2]) : 32;
  int* in;
  cudaMallocManaged(&in, width * height * sizeof(int));
  for (int i = 0; i < width * height; i++) in[i] = i;
  int* out;
  cudaMallocManaged(&out, width * height * sizeof(int));
  for (int i = 0; i < width * height; i++) out[i] = -1;
  dim3 grid((width + TILE - 1) / TILE, (height + TILE - 1) / TILE);
  transpose<<<grid, dim3(TILE, TILE)>>>(in, out, width, height);
  cudaDeviceSynchronize();
}
