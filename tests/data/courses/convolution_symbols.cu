#include <stdio.h>
#include "common/check.h"

#define MASK_WIDTH 5
__constant__ float Mask[MASK_WIDTH];
__constant__ int Length;
__device__ unsigned int clipped = 0;
__managed__ int blocksDone;

__global__ void convolve(const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (threadIdx.x == 0) atomicAdd(&blocksDone, 1);
    if (i >= Length) return;
    float sum = 0.f;
    for (int j = 0; j < MASK_WIDTH; j++) {
        int at = i - MASK_WIDTH / 2 + j;
        if (at >= 0 && at < Length) sum += in[at] * Mask[j];
        else atomicAdd(&clipped, 1u);
    }
    out[i] = sum;
}

int main()
{
    const int n = 1000;
    float mask[] = {3, 4, 5, 4, 3}, middle = 6, signal[n], result[n];
    for (int i = 0; i < n; i++) signal[i] = i % 7 + 1;

    float *d_in, *d_out;
    TRY(cudaMalloc(&d_in, sizeof signal));
    TRY(cudaMalloc(&d_out, sizeof result));
    TRY(cudaMemcpy(d_in, signal, sizeof signal, cudaMemcpyHostToDevice));
    TRY(cudaMemcpyToSymbol(Mask, mask, sizeof(mask)));
    TRY(cudaMemcpyToSymbol(Mask, &middle, sizeof(float), 2 * sizeof(float), cudaMemcpyHostToDevice));
    TRY(cudaMemcpyToSymbol(Length, &n, sizeof(int)));
    blocksDone = 100;
    convolve<<<(n + 127) / 128, 128>>>(d_in, d_out);
    TRY(cudaDeviceSynchronize());
    TRY(cudaMemcpy(result, d_out, sizeof result, cudaMemcpyDeviceToHost));

    unsigned int ghosts, again, *address;
    TRY(cudaMemcpyFromSymbol(&ghosts, clipped, sizeof ghosts));
    TRY(cudaGetSymbolAddress((void **)&address, clipped));
    TRY(cudaMemcpy(&again, address, sizeof again, cudaMemcpyDeviceToHost));
    printf("%g %g %g ... %g\n", result[0], result[1], result[2], result[n - 1]);
    printf("%u ghost cells (%u), counter %d\n", ghosts, again, blocksDone);
}
