#include <algorithm>
#include <iostream>
using namespace std;

#define N 4096
#define RADIUS 3
#define BLOCK_SIZE 64

__global__ void stencil(int *in, int *out) {
    __shared__ int window[BLOCK_SIZE + 2 * RADIUS];
    int g = threadIdx.x + blockIdx.x * blockDim.x;
    int l = threadIdx.x + RADIUS;
    window[l] = in[g];
    if (threadIdx.x < RADIUS) {
        window[l - RADIUS] = in[g - RADIUS];
        window[l + BLOCK_SIZE] = in[g + BLOCK_SIZE];
    }
    __syncthreads();
    int sum = 0;
    for (int k = -RADIUS; k <= RADIUS; k++) sum += window[l + k];
    out[g] = sum;
}

int main() {
    int size = (N + 2 * RADIUS) * sizeof(int);
    int *in = (int *)malloc(size), *out = (int *)malloc(size), *d_in, *d_out;
    fill_n(in, N + 2 * RADIUS, 1);
    fill(out, out + N + 2 * RADIUS, -1);
    in[RADIUS + 5] = 100;

    cudaMalloc((void **)&d_in, size);
    cudaMalloc((void **)&d_out, size);
    cudaMemcpy(d_in, in, size, cudaMemcpyHostToDevice);
    cudaMemcpy(d_out, out, size, cudaMemcpyHostToDevice);
    stencil<<<N / BLOCK_SIZE, BLOCK_SIZE>>>(d_in + RADIUS, d_out + RADIUS);
    cudaMemcpy(out, d_out, size, cudaMemcpyDeviceToHost);

    for (int i = 0; i < 16; i++) cout << out[i] << (i < 15 ? " " : "\n");
    cout << "last: " << out[N + RADIUS - 1] << endl;
    free(in); free(out);
    cudaFree(d_in); cudaFree(d_out);
}
