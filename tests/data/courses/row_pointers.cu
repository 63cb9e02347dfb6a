// A matrix as an array of row pointers, on both sides.
#include <stdio.h>
#include <stdlib.h>

__global__ void rowMaximum(int **rows, int cols, int *best)
{
    int *row = rows[threadIdx.x], m = row[0];
    for (int c = 1; c < cols; c++) m = max(m, rows[threadIdx.x][c]);
    best[threadIdx.x] = m;
}

int main()
{
    int nRows = 6, nCols = 9, r, c, best[6];
    int **matrix = new int *[nRows];
    int **onDevice = (int **)malloc(nRows * sizeof(int *));
    for (r = 0; r < nRows; r++) {
        matrix[r] = new int[nCols];
        for (c = 0; c < nCols; c++) matrix[r][c] = rand() % 100;
        cudaMalloc((void **)&onDevice[r], nCols * sizeof(int));
        cudaMemcpy(onDevice[r], matrix[r], nCols * sizeof(int), cudaMemcpyHostToDevice);
    }
    int **d_rows, *d_best;
    cudaMalloc((void **)&d_rows, nRows * sizeof(int *));
    cudaMalloc((void **)&d_best, sizeof best);
    cudaMemcpy(d_rows, onDevice, nRows * sizeof(int *), cudaMemcpyHostToDevice);
    rowMaximum<<<1, nRows>>>(d_rows, nCols, d_best);
    cudaMemcpy(best, d_best, sizeof best, cudaMemcpyDeviceToHost);

    for (r = 0; r < nRows; r++) {
        for (c = 0; c < nCols; c++) printf("%d\t", matrix[r][c]);
        printf("max %d\n", best[r]);
        cudaFree(onDevice[r]);
        delete[] matrix[r];
    }
    delete[] matrix;
    free(onDevice);
    exit(0);
}
