#include "harness.cuh"

template <typename T>
__device__ T warp_sum(T v)
{
    for (int offset = warpSize / 2; offset > 0; offset /= 2) v += __shfl_down_sync(~0u, v, offset);
    return v;
}

__global__ void reduce(const float *in, float *f, double *d, long long *scan)
{
    int t = threadIdx.y * blockDim.x + threadIdx.x, lane = t % 32;
    f[t] = warp_sum(in[t]);
    d[t] = warp_sum(in[t] / 3.0);
    long long running = (1LL << 35) + t;
    for (int step = 1; step < 32; step *= 2) {
        long long below = __shfl_up_sync(~0u, running, step);
        if (lane >= step) running += below;
    }
    if (lane < 16) running = __shfl_xor_sync(0x0000ffff, running, 15);
    scan[t] = running;
}

int main()
{
    float *f = zeros<float>(64);
    double *d = zeros<double>(64);
    long long *scan = zeros<long long>(64);
    reduce<<<1, dim3(8, 8)>>>(numbers<float>(64, -999, 999, 7), f, d, scan);
    show("f", f, 64);
    show("d", d, 64, 4);
    show("scan", scan, 64);
}
