#include <stdio.h>
#include "common/check.h"

__global__ void scale(int *v, int offset, int by) { v[offset + blockIdx.x * blockDim.x + threadIdx.x] *= by; }
__global__ void total(const int *v, unsigned long long *sum) { atomicAdd(sum, (unsigned long long)v[blockIdx.x * blockDim.x + threadIdx.x]); }

int main()
{
    const int nStreams = 4, chunk = 2048, n = nStreams * chunk;
    int *host, *device;
    unsigned long long *d_sum, sum;
    TRY(cudaMallocHost(&host, n * sizeof(int)));
    TRY(cudaMalloc(&device, n * sizeof(int)));
    TRY(cudaMalloc(&d_sum, sizeof sum));
    for (int i = 0; i < n; i++) host[i] = i;

    cudaStream_t streams[nStreams], last;
    cudaEvent_t start, stop, done[nStreams];
    TRY(cudaStreamCreateWithFlags(&last, cudaStreamNonBlocking));
    TRY(cudaEventCreate(&start));
    TRY(cudaEventCreate(&stop));
    TRY(cudaEventRecord(start));
    for (int s = 0; s < nStreams; s++) {
        TRY(cudaStreamCreate(&streams[s]));
        TRY(cudaEventCreateWithFlags(&done[s], cudaEventDisableTiming));
        int offset = s * chunk;
        TRY(cudaMemcpyAsync(&device[offset], &host[offset], chunk * sizeof(int), cudaMemcpyHostToDevice, streams[s]));
        scale<<<chunk / 256, 256, 0, streams[s]>>>(device, offset, s + 2);
        TRY(cudaMemcpyAsync(host + offset, device + offset, chunk * sizeof(int), cudaMemcpyDeviceToHost, streams[s]));
        TRY(cudaEventRecord(done[s], streams[s]));
        TRY(cudaStreamWaitEvent(last, done[s], 0));
    }
    TRY(cudaMemsetAsync(d_sum, 0, sizeof sum, last));
    total<<<n / 256, 256, 0, last>>>(device, d_sum);
    TRY(cudaEventRecord(stop, last));
    TRY(cudaStreamSynchronize(last));
    TRY(cudaMemcpy(&sum, d_sum, sizeof sum, cudaMemcpyDeviceToHost));

    float ms = 0;
    TRY(cudaEventElapsedTime(&ms, start, stop));
    printf("Time for all streams (ms): %f\n", ms);
    printf("finished: %d %d\n", cudaStreamQuery(last) == cudaSuccess, cudaEventQuery(stop) == cudaSuccess);
    for (int s = 0; s < nStreams; s++) {
        printf("chunk %d ends with %d\n", s, host[(s + 1) * chunk - 1]);
        TRY(cudaStreamDestroy(streams[s]));
        TRY(cudaEventDestroy(done[s]));
    }
    printf("sum %llu\n", sum);
    TRY(cudaFreeHost(host));
    TRY(cudaFree(device));
}
