#include "harness.cuh"

#define ALL 0xffffffff

__global__ void shuffle(int *out)
{
    int t = threadIdx.x, v = 100 + t, *o = out + 12 * t;
    o[0] = __shfl_sync(ALL, v, 5);
    o[1] = __shfl_sync(ALL, v, t * 3 + 1);
    o[2] = __shfl_sync(ALL, v, 11, 8);
    o[3] = __shfl_up_sync(ALL, v, 3);
    o[4] = __shfl_up_sync(ALL, v, 1, 4);
    o[5] = __shfl_up_sync(ALL, v, t % 3, 16);
    o[6] = __shfl_down_sync(ALL, v, 7);
    o[7] = __shfl_down_sync(ALL, v, 2, 8);
    o[8] = __shfl_down_sync(ALL, v, 1, 2);
    o[9] = __shfl_xor_sync(ALL, v, 21);
    o[10] = __shfl_xor_sync(ALL, v, 3, 4);
    o[11] = __shfl_xor_sync(ALL, v, 8, 8);
}

int main()
{
    int *out = zeros<int>(64 * 12);
    shuffle<<<1, 64>>>(out);
    show("out", out, 64 * 12, 12);
}
