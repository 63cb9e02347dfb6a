#include <cuda_runtime.h>
#include <string.h>
#include "common/check.h"
#include "common/stopwatch.h"

void initialData(float *p, const int size)
{
    int i;
    for (i = 0; i < size; i++) p[i] = (float)(rand() & 0xFF) / 10.0f;
    return;
}

__global__ void addMatrices(float *A, float *B, float *C, int nx, int ny)
{
    unsigned int ix = threadIdx.x + blockIdx.x * blockDim.x;
    unsigned int iy = threadIdx.y + blockIdx.y * blockDim.y;
    unsigned int idx = iy * nx + ix;
    if (ix < nx && iy < ny) C[idx] = A[idx] + B[idx];
}

int main(int argc, char **argv)
{
    int dev = 0;
    cudaDeviceProp prop;
    TRY(cudaGetDeviceProperties(&prop, dev));
    printf("Device %d this time: %s\n", dev, prop.name);
    TRY(cudaSetDevice(dev));

    int nx = 200, ny = 150, nxy = nx * ny, nBytes = nxy * sizeof(float);
    float *h_A = (float *)malloc(nBytes), *h_B = (float *)malloc(nBytes);
    float *hostRef = (float *)malloc(nBytes), *gpuRef = (float *)malloc(nBytes);
    srand(2024);
    initialData(h_A, nxy);
    initialData(h_B, nxy);
    memset(gpuRef, 0, nBytes);
    for (int i = 0; i < nxy; i++) hostRef[i] = h_A[i] + h_B[i];

    float *d_A, *d_B, *d_C;
    TRY(cudaMalloc((void **)&d_A, nBytes));
    TRY(cudaMalloc((void **)&d_B, nBytes));
    TRY(cudaMalloc((void **)&d_C, nBytes));
    TRY(cudaMemcpy(d_A, h_A, nBytes, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(d_B, h_B, nBytes, cudaMemcpyHostToDevice));

    dim3 block(32, 16);
    dim3 grid((nx + block.x - 1) / block.x, (ny + block.y - 1) / block.y);
    double start = seconds();
    addMatrices<<<grid, block>>>(d_A, d_B, d_C, nx, ny);
    TRY(cudaDeviceSynchronize());
    printf("elapsed time %f sec\n", seconds() - start);
    printf("addMatrices <<<(%d,%d), (%d,%d)>>>\n", grid.x, grid.y, block.x, block.y);

    TRY(cudaMemcpy(gpuRef, d_C, nBytes, cudaMemcpyDeviceToHost));
    printf("%s, corner %5.2f\n", memcmp(hostRef, gpuRef, nBytes) == 0 ? "Equal" : "Different", gpuRef[nxy - 1]);
    TRY(cudaFree(d_A)); TRY(cudaFree(d_B)); TRY(cudaFree(d_C));
    free(h_A); free(h_B); free(hostRef); free(gpuRef);
    TRY(cudaDeviceReset());
    return 0;
}
