#include <cuda.h>
#include <cuda_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

__global__ void last(int *who) { if (threadIdx.x == blockDim.x - 1) *who = threadIdx.x; }

int main()
{
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) {
        printf("There is no GPU.\n");
        return -1;
    }
    struct cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    printf("Found this time: %d x %s, %d SMs, %.1f GiB\n", count, p.name, p.multiProcessorCount, p.totalGlobalMem / 1073741824.0);
    printf("Warp size:         %d\n", p.warpSize);
    printf("Threads per block: %d\n", p.maxThreadsPerBlock);
    for (int i = 0; i < 3; ++i) printf("Dimension %d:       block %d, grid %d\n", i, p.maxThreadsDim[i], p.maxGridSize[i]);
    printf("Shared per block:  %lu KiB\n", p.sharedMemPerBlock >> 10);

    int *who;
    cudaMallocManaged((void **)&who, sizeof(int), cudaMemAttachGlobal);
    last<<<1, p.maxThreadsPerBlock>>>(who);
    cudaDeviceSynchronize();
    printf("Last thread:       %d\n", *who);
    cudaFree(who);
}
