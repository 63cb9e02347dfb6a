#include "harness.cuh"

#define TILE 8

__global__ void transpose(const short *in, short *out, int rows, int cols)
{
    __shared__ short tile[TILE][TILE + 1];
    __shared__ int offset;
    if (threadIdx.x == 0 && threadIdx.y == 0) offset = 1000 * (blockIdx.y * gridDim.x + blockIdx.x);
    int c = blockIdx.x * TILE + threadIdx.x, r = blockIdx.y * TILE + threadIdx.y;
    if (r < rows && c < cols) tile[threadIdx.y][threadIdx.x] = in[r * cols + c];
    __syncthreads();
    c = blockIdx.x * TILE + threadIdx.y;
    r = blockIdx.y * TILE + threadIdx.x;
    if (r < rows && c < cols) out[c * rows + r] = tile[threadIdx.x][threadIdx.y] + offset;
}

int main()
{
    short *out = zeros<short>(13 * 19);
    transpose<<<dim3(3, 2), dim3(TILE, TILE)>>>(numbers<short>(13 * 19, 0, 999), out, 13, 19);
    show("out", out, 13 * 19, 13);
}
