#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define NUM_BINS 7

__global__ void histogram(const char *text, unsigned int length, unsigned int *bins)
{
    __shared__ unsigned int mine[NUM_BINS];
    for (unsigned int b = threadIdx.x; b < NUM_BINS; b += blockDim.x) mine[b] = 0u;
    __syncthreads();
    for (unsigned int i = blockIdx.x * blockDim.x + threadIdx.x; i < length; i += blockDim.x * gridDim.x) {
        int letter = text[i] - 'a';
        if (letter >= 0 && letter < 26) atomicAdd(&(mine[letter / 4]), 1);
    }
    __syncthreads();
    if (threadIdx.x < NUM_BINS && mine[threadIdx.x] > 0) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}

int main()
{
    char text[2048];
    strcpy(text, "");
    for (int copy = 0; copy < 30; copy++) strcat(text, "Every Block keeps a lazy, quick tally of its own. ");
    size_t length = strlen(text);
    for (char *c = text; *c; c++) *c = tolower(*c);

    char *d_text;
    unsigned int *d_bins, bins[NUM_BINS];
    cudaMalloc((void **)&d_text, length);
    cudaMalloc((void **)&d_bins, sizeof(bins));
    cudaMemcpy(d_text, text, length, cudaMemcpyHostToDevice);
    cudaMemset(d_bins, 0, sizeof(bins));
    histogram<<<4, 96>>>(d_text, length, d_bins);
    cudaMemcpy(bins, d_bins, sizeof(bins), cudaMemcpyDeviceToHost);

    printf("%zu characters\n", length);
    for (int b = 0; b < NUM_BINS; b++) {
        char label[8];
        snprintf(label, sizeof label, "%c-%c", 'a' + 4 * b, b == 6 ? 'z' : 'd' + 4 * b);
        printf("%-5s%*u %.*s\n", label, 5, bins[b], (int)(bins[b] / 15), "##############################");
    }
}
