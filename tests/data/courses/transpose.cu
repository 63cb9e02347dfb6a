#include <stdio.h>
#include <assert.h>

const int TILE_DIM = 32;
const int BLOCK_ROWS = 8;

inline cudaError_t checked(cudaError_t result)
{
#if defined(DEBUG) || defined(_DEBUG)
  assert(result == cudaSuccess);
#endif
  return result;
}

__global__ void naive(float *to, const float *from)
{
  int x = blockIdx.x * TILE_DIM + threadIdx.x, y = blockIdx.y * TILE_DIM + threadIdx.y;
  int side = gridDim.x * TILE_DIM;
  for (int j = 0; j < TILE_DIM; j += BLOCK_ROWS) to[x*side + y+j] = from[(y+j)*side + x];
}

template <int PAD>
__global__ void tiled(float *to, const float *from)
{
  __shared__ float tile[TILE_DIM][TILE_DIM + PAD];
  int side = gridDim.x * TILE_DIM, left = blockIdx.x * TILE_DIM, top = blockIdx.y * TILE_DIM;
  for (int j = threadIdx.y; j < TILE_DIM; j += BLOCK_ROWS) tile[j][threadIdx.x] = from[(top+j)*side + left+threadIdx.x];
  __syncthreads();
  for (int j = threadIdx.y; j < TILE_DIM; j += BLOCK_ROWS) to[(left+j)*side + top+threadIdx.x] = tile[threadIdx.x][j];
}

int main()
{
  const int side = 128, bytes = side*side*sizeof(float);
  const char *names[] = {"naive", "tiled", "padded"};
  dim3 grid(side/TILE_DIM, side/TILE_DIM, 1), block(TILE_DIM, BLOCK_ROWS, 1);
  float *h_in, *h_out, *d_in, *d_out;
  checked( cudaMallocHost((void**)&h_in, bytes) );
  checked( cudaHostAlloc((void**)&h_out, bytes, cudaHostAllocDefault) );
  checked( cudaMalloc(&d_in, bytes) );
  checked( cudaMalloc(&d_out, bytes) );
  for (int i = 0; i < side*side; i++) h_in[i] = i;
  checked( cudaMemcpy(d_in, h_in, bytes, cudaMemcpyHostToDevice) );

  printf("%12s%10s\n", "Kernel", "Wrong");
  for (int version = 0; version < 3; version++) {
    checked( cudaMemset(d_out, 0, bytes) );
    switch (version) {
      case 0: naive<<<grid, block>>>(d_out, d_in); break;
      case 1: tiled<0><<<grid, block>>>(d_out, d_in); break;
      default: tiled<1><<<grid, block>>>(d_out, d_in);
    }
    checked( cudaMemcpy(h_out, d_out, bytes, cudaMemcpyDeviceToHost) );
    int wrong = 0;
    for (int i = 0; i < side*side; i++) wrong += h_out[i] != h_in[i%side*side + i/side];
    printf("%12s%10d\n", names[version], wrong);
  }
  cudaFree(d_in); cudaFree(d_out);
  cudaFreeHost(h_in); cudaFreeHost(h_out);
}
