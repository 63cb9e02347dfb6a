// Each block sums its own part of global memory.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__global__ void reduceInPlace(long long *data, long long *sums)
{
    long long *part = data + blockIdx.x * blockDim.x * 2;
    for (int stride = blockDim.x; stride >= 1; stride /= 2) {
        if (threadIdx.x < stride) part[threadIdx.x] += part[threadIdx.x + stride];
        __syncthreads();
    }
    if (threadIdx.x == 0) sums[blockIdx.x] = *part;
}

int main()
{
    const int blocks = 16, threads = 256, n = blocks * threads * 2;
    long long *h = (long long *)malloc(n * sizeof *h), *d, *d_sums, want = 0, got = 0;
    srand(42u);
    for (int i = 0; i < n; i++) want += h[i] = rand();

    struct timespec t0, t1;
    clock_gettime(CLOCK_MONOTONIC, &t0);
    cudaMalloc(&d, n * sizeof *d);
    cudaMalloc(&d_sums, blocks * sizeof *d);
    cudaMemcpy(d, h, n * sizeof *d, cudaMemcpyHostToDevice);
    reduceInPlace<<<blocks, threads>>>(d, d_sums);
    cudaMemcpy(h, d_sums, blocks * sizeof *d, cudaMemcpyDeviceToHost);
    clock_gettime(CLOCK_MONOTONIC, &t1);

    for (int b = 0; b < blocks; b++) got += h[b];
    fprintf(stdout, "sum %lld, expected %lld\n", got, want);
    printf("time %.3f ms at %ld\n", (t1.tv_sec - t0.tv_sec) * 1e3 + (t1.tv_nsec - t0.tv_nsec) / 1e6, (long)time(NULL));
    fflush(stdout);
    return got != want;
}
