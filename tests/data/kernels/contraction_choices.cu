// Here nvcc has a choice of what to fuse.
#include "harness.cuh"

__global__ void fuse(const float *in, float *out)
{
    const float *p = in + 20 * threadIdx.x;
    float *o = out + 5 * threadIdx.x;
    o[0] = p[0] * p[1] + p[2] * p[3];
    o[1] = p[4] * p[5] - p[6] * p[7];
    o[2] = p[8] * p[8] + p[9] * p[9] + p[10] * p[10];
    o[3] = p[11] * p[12] + p[13];
    o[4] = p[14] * p[15] * p[16] + p[17];
}

int main()
{
    float *out = zeros<float>(160);
    fuse<<<1, 32>>>(numbers<float>(640, -9999, 9999, 997), out);
    show("out", out, 160, 5);
}
