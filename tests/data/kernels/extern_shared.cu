#include "harness.cuh"

extern __shared__ double pool[];

__device__ int mirrored_tag(int n) { return ((int *)(pool + n))[n - 1 - threadIdx.x]; }

__global__ void carve(const double *in, double *out)
{
    __shared__ char fixed[40];
    int n = blockDim.x, t = threadIdx.x;
    double *values = pool;
    int *tags = (int *)&values[n];
    values[t] = in[blockIdx.x * n + t];
    tags[t] = t * 100;
    fixed[t] = t % 5;
    __syncthreads();
    out[blockIdx.x * n + t] = values[(t + 1) % n] + mirrored_tag(n) + fixed[(t + 2) % n];
}

__global__ void alias(unsigned *out)
{
    extern __shared__ unsigned words[];
    extern __shared__ unsigned char bytes[];
    bytes[threadIdx.x] = threadIdx.x * 3;
    __syncthreads();
    if (threadIdx.x < 16) out[threadIdx.x] = words[threadIdx.x];
}

int main()
{
    double *out = zeros<double>(120);
    unsigned *words = zeros<unsigned>(16);
    carve<<<3, 40, 40 * (sizeof(double) + sizeof(int))>>>(numbers<double>(120, 0, 99, 8), out);
    alias<<<1, 64, 64>>>(words);
    show("out", out, 120);
    show("words", words, 16);
}
