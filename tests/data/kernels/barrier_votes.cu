#include "harness.cuh"

__global__ void poll(const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = in[i];
    int count = __syncthreads_count(v > 50);
    int all = __syncthreads_and(v > 1) != 0;
    int any = __syncthreads_or(v > 98) != 0;
    int rounds = 0;
    while (__syncthreads_or(v > 0)) {
        v /= 2 + blockIdx.x;
        rounds++;
    }
    __threadfence_block();
    out[i] = count * 1000 + all * 100 + any * 10 + rounds;
}

int main()
{
    int *out = zeros<int>(200);
    poll<<<4, 50>>>(numbers<int>(200, 0, 100), out);
    show("out", out, 200, 25);
}
