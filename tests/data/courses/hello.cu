#include <stdio.h>

__global__ void greet(void)
{
    printf("Hello from thread %d of block %d\n", threadIdx.x, blockIdx.x);
}

int main(void)
{
    printf("Hello from the CPU\n");
    greet<<<2, 5>>>();
    cudaDeviceReset();
    return 0;
}
