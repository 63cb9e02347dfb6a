#include <stdio.h>

#define SECTION 128

__global__ void scanSections(const int *X, int *Y, int *totals, unsigned int N) {
    __shared__ int XY[SECTION];
    unsigned int i = blockIdx.x*blockDim.x + threadIdx.x;
    XY[threadIdx.x] = i < N ? X[i] : 0;
    for (unsigned int stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        int sum;
        if (threadIdx.x >= stride) sum = XY[threadIdx.x] + XY[threadIdx.x - stride];
        __syncthreads();
        if (threadIdx.x >= stride) XY[threadIdx.x] = sum;
    }
    if (i < N) Y[i] = XY[threadIdx.x];
    if (totals && threadIdx.x == blockDim.x - 1) totals[blockIdx.x] = XY[SECTION - 1];
}

__global__ void addOffsets(int *Y, const int *totals, unsigned int N) {
    unsigned int i = blockIdx.x*blockDim.x + threadIdx.x;
    if (blockIdx.x > 0 && i < N) Y[i] += totals[blockIdx.x - 1];
}

int main() {
    int n = 3000;
    int x[n], y[n];
    for (int i = 0; i < n; i++) x[i] = (i*37) % 11 - 3;
    int sections = (n + SECTION - 1)/SECTION;

    int *X, *Y, *totals;
    cudaMalloc(&X, sizeof(x));
    cudaMalloc(&Y, n*sizeof(int));
    cudaMalloc(&totals, sections*sizeof(int));
    cudaMemcpy(X, x, sizeof(x), cudaMemcpyHostToDevice);
    scanSections<<<sections, SECTION>>>(X, Y, totals, n);
    scanSections<<<1, SECTION>>>(totals, totals, NULL, sections);
    addOffsets<<<sections, SECTION>>>(Y, totals, n);
    cudaMemcpy(y, Y, n*sizeof(int), cudaMemcpyDeviceToHost);

    bool same = true;
    for (int i = 0, running = 0; i < n; i++) same &= (running += x[i]) == y[i];
    for (int i = 0; i < n; i += 500) printf("y[%4d] = %d\n", i, y[i]);
    puts(same ? "scan is right" : "scan is WRONG");
}
