#include "harness.cuh"

__global__ void sum(const int *in, int *out)
{
    __shared__ volatile int part[64];
    int t = threadIdx.x;
    part[t] = __ldg(&in[blockIdx.x * 64 + t]);
    __syncthreads();
    if (t < 32) {
        int v = part[t];
        for (int gap = 32; gap > 0; gap >>= 1) {
            v += part[t + gap];
            __syncwarp();
            part[t] = v;
            __syncwarp();
        }
        if (t == 0) out[blockIdx.x] = v;
    }
}

int main()
{
    int *out = zeros<int>(5);
    sum<<<5, 64>>>(numbers<int>(320, -99, 99), out);
    show("out", out, 5);
}
