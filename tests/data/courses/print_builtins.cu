#include <cuda_runtime.h>
#include <stdio.h>

__global__ void whoAmI()
{
    printf("threadIdx:(%d, %d, %d) blockIdx:(%d, %d, %d) blockDim:(%d, %d, %d) "
           "gridDim:(%d, %d, %d)\n",
           threadIdx.x, threadIdx.y, threadIdx.z, blockIdx.x, blockIdx.y, blockIdx.z,
           blockDim.x, blockDim.y, blockDim.z, gridDim.x, gridDim.y, gridDim.z);
}

int main(int argc, char **argv)
{
    dim3 grid(3, 2);
    dim3 block(2, 3);
    whoAmI<<<grid, block>>>();
    printf("host: grid (%d, %d, %d), block (%d, %d, %d)\n", grid.x, grid.y, grid.z, block.x, block.y, block.z);
    cudaDeviceSynchronize();
    return (0);
}
