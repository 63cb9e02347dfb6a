// threadIdx and its kin are unsigned; warpSize is an int.
#include "harness.cuh"

__global__ void signs(long long *out)
{
    long long *o = out + threadIdx.x * 12;
    int minus = -3;
    int back = threadIdx.x - 4;
    o[0] = threadIdx.x - 4;
    o[1] = back;
    o[2] = threadIdx.x - 4 < 2;
    o[3] = back < 2;
    o[4] = (threadIdx.x - 4) / 2;
    o[5] = back / 2;
    o[6] = (threadIdx.x - 1) % blockDim.x;
    o[7] = minus < blockDim.x;
    o[8] = minus * threadIdx.x;
    o[9] = back - warpSize;
    o[10] = threadIdx.x > 3 ? minus : blockIdx.x;
    o[11] = threadIdx.x - 4L;
}

int main()
{
    long long *out = zeros<long long>(7 * 12);
    signs<<<1, 7>>>(out);
    show("out", out, 7 * 12, 12);
}
