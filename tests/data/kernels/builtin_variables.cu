#include "harness.cuh"

__global__ void where(unsigned *out)
{
    dim3 shape = blockDim;
    uint3 me = threadIdx;
    unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    unsigned thread = (me.z * shape.y + me.y) * shape.x + me.x;
    out[block * shape.x * shape.y * shape.z + thread] = blockIdx.z * 10000000 + blockIdx.y * 1000000 +
        blockIdx.x * 100000 + threadIdx.z * 10000 + threadIdx.y * 1000 + threadIdx.x * 100 +
        thread / warpSize * 10 + gridDim.z;
}

int main()
{
    unsigned *out = zeros<unsigned>(12 * 36);
    where<<<dim3(2, 3, 2), dim3(3, 4, 3)>>>(out);
    show("out", out, 12 * 36, 12);
}
