// What a refused launch returns, and for how long.
#include <stdio.h>

__global__ void mark(int *ran) { atomicAdd(ran, 1); }

int *ran;

void attempt(const char *what, dim3 grid, dim3 block, size_t shared)
{
    cudaMemset(ran, 0, sizeof(int));
    mark<<<grid, block, shared>>>(ran);
    int peek = cudaPeekAtLastError();
    int sync = cudaDeviceSynchronize();
    int threads = -1;
    int copy = cudaMemcpy(&threads, ran, sizeof(int), cudaMemcpyDeviceToHost);
    cudaError_t get = cudaGetLastError();
    int again = cudaGetLastError();
    printf("%s: peek %d, sync %d, copy %d, get %d (%s), again %d, threads %d\n", what, peek, sync, copy, get,
           cudaGetErrorString(get), again, threads);
}

int main()
{
    cudaMalloc(&ran, sizeof(int));
    attempt("legal", 2, 1024, 0);
    attempt("block x 1025", 1, 1025, 0);
    attempt("block y 1025", 1, dim3(1, 1025), 0);
    attempt("block z 64", 1, dim3(1, 1, 64), 0);
    attempt("block z 65", 1, dim3(1, 1, 65), 0);
    attempt("block 32x33", 1, dim3(32, 33), 0);
    attempt("block 0", 1, 0, 0);
    attempt("grid 0", 0, 32, 0);
    attempt("grid x 2^31", 2147483648u, 1, 0);
    attempt("grid y 65536", dim3(1, 65536), 1, 0);
    attempt("grid z 65536", dim3(1, 1, 65536), 1, 0);
    attempt("shared 49152", 1, 32, 49152);
    attempt("shared 49153", 1, 32, 49153);

    mark<<<0, 1>>>(ran);
    mark<<<1, 1>>>(ran);
    printf("refused, then legal: %d\n", cudaGetLastError());

    printf("opt in: %d\n", cudaFuncSetAttribute(mark, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536));
    attempt("shared 65536", 1, 32, 65536);
    attempt("shared 65537", 1, 32, 65537);
}
