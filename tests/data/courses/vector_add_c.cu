/* Lab 1: vector addition.  Usage: ./vecadd [length] [block size] */
#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

__global__ void vecAddKernel(float *A, float *B, float *C, int n)
{
    int i = threadIdx.x + blockDim.x * blockIdx.x;
    if (i < n) C[i] = A[i] + B[i];
}

void vecAdd(float *A_h, float *B_h, float *C_h, int n, int blockSize);

int main(int argc, char *argv[])
{
    int n = argc > 1 ? atoi(argv[1]) : 50000;
    int blockSize = 256;
    if (argc > 2) blockSize = atoi(argv[2]);
    if (n <= 0) {
        fprintf(stderr, "usage: %s [length] [block size]\n", argv[0]);
        exit(1);
    }

    float *A = (float *)malloc(n * sizeof(float));
    float *B = (float *)malloc(n * sizeof(float));
    float *C = (float *)calloc(n, sizeof(float));
    assert(A != NULL && B && C);
    for (int i = 0; i < n; ++i) {
        A[i] = rand() / (float)RAND_MAX;
        B[i] = rand() / (float)RAND_MAX;
    }

    clock_t begin = clock();
    vecAdd(A, B, C, n, blockSize);
    printf("Time: %f s\n", (double)(clock() - begin) / CLOCKS_PER_SEC);

    for (int i = 0; i < n; ++i)
        if (fabs(A[i] + B[i] - C[i]) > 1e-5) {
            printf("wrong at %d\n", i);
            return EXIT_FAILURE;
        }
    printf("%d sums are right; the last is %f + %f = %f\n", n, A[n - 1], B[n - 1], C[n - 1]);
    free(A); free(B); free(C);
    return EXIT_SUCCESS;
}

void vecAdd(float *A_h, float *B_h, float *C_h, int n, int blockSize)
{
    int size = n * sizeof(float);
    float *A_d, *B_d, *C_d;
    cudaMalloc((void **)&A_d, size);
    cudaMalloc((void **)&B_d, size);
    cudaMalloc((void **)&C_d, size);
    cudaMemcpy(A_d, A_h, size, cudaMemcpyHostToDevice);
    cudaMemcpy(B_d, B_h, size, cudaMemcpyHostToDevice);
    vecAddKernel<<<ceil(n / (float)blockSize), blockSize>>>(A_d, B_d, C_d, n);
    cudaMemcpy(C_h, C_d, size, cudaMemcpyDeviceToHost);
    cudaFree(A_d); cudaFree(B_d); cudaFree(C_d);
}
