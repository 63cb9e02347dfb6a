// The inputs are multiples of 1/4, so sums are exact in any order.
#include "harness.cuh"

__device__ void raise_to(float *target, float value)
{
    int *word = (int *)target;
    int seen = atomicAdd(word, 0), assumed;
    do {
        assumed = seen;
        seen = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (seen != assumed);
}

__global__ void gather(const float *in, float *f, double *d, int *bins)
{
    __shared__ int local[8];
    __shared__ float partial;
    if (threadIdx.x < 8) local[threadIdx.x] = 0;
    if (threadIdx.x == 8) partial = 0;
    __syncthreads();
    float v = in[blockIdx.x * blockDim.x + threadIdx.x];
    atomicAdd(&local[(int)v % 8], 1);
    atomicAdd(&partial, v);
    atomicAdd(d, (double)v * v);
    raise_to(&f[1], v);
    atomicExch(&f[2], 2.5f);
    __syncthreads();
    if (threadIdx.x < 8) atomicAdd(bins + threadIdx.x, local[threadIdx.x]);
    if (threadIdx.x == 0) atomicAdd(f, partial);
}

int main()
{
    float *f = zeros<float>(3);
    double *d = zeros<double>(1);
    int *bins = zeros<int>(8);
    gather<<<4, 64>>>(numbers<float>(256, 0, 400, 4), f, d, bins);
    show("f", f, 3);
    show("d", d, 1);
    show("bins", bins, 8);
}
