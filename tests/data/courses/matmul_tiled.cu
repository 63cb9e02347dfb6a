#include <cmath>
#include <cstdio>
#include "common/stopwatch.h"

template <int TILE>
__global__ void multiply(const float *M, const float *N, float *P, int rows, int inner, int cols)
{
    __shared__ float Ms[TILE][TILE];
    __shared__ float Ns[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;

    float value = 0;
    for (int phase = 0; phase < ceil(inner / (float)TILE); ++phase) {
        Ms[ty][tx] = (row < rows && phase * TILE + tx < inner) ? M[row * inner + phase * TILE + tx] : 0.0f;
        if (col < cols && phase * TILE + ty < inner) Ns[ty][tx] = N[(phase * TILE + ty) * cols + col];
        else Ns[ty][tx] = 0.0f;
        __syncthreads();
        #pragma unroll
        for (int k = 0; k < TILE; ++k) value += Ms[ty][k] * Ns[k][tx];
        __syncthreads();
    }
    if (row < rows && col < cols) P[row * cols + col] = value;
}

const int ROWS = 50, INNER = 70, COLS = 37;
float M[ROWS][INNER], N[INNER][COLS], P[ROWS][COLS];

int main()
{
    srand(1);
    for (int k = 0; k < INNER; k++) {
        for (int r = 0; r < ROWS; r++) M[r][k] = (rand() % 1000) / 100.0f;
        for (int c = 0; c < COLS; c++) N[k][c] = (rand() % 1000) / 100.0f;
    }
    float *dM, *dN, *dP;
    TRY(cudaMalloc(&dM, sizeof M));
    TRY(cudaMalloc(&dN, sizeof N));
    TRY(cudaMalloc(&dP, sizeof P));
    TRY(cudaMemcpy(dM, M, sizeof M, cudaMemcpyHostToDevice));
    TRY(cudaMemcpy(dN, N, sizeof N, cudaMemcpyHostToDevice));

    GpuStopwatch watch;
    watch.start();
    multiply<16><<<dim3((COLS - 1) / 16 + 1, (ROWS - 1) / 16 + 1), dim3(16, 16)>>>(dM, dN, dP, ROWS, INNER, COLS);
    float ms = watch.stop();
    printf("Kernel time: %.3f ms (%.2f GFLOP/s)\n", ms, 2e-6 * ROWS * INNER * COLS / ms);
    TRY(cudaMemcpy(P, dP, sizeof P, cudaMemcpyDeviceToHost));

    double worst = 0;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++) {
            double want = 0;
            for (int k = 0; k < INNER; k++) want += (double)M[r][k] * N[k][c];
            worst = std::fmax(worst, std::abs(want - P[r][c]) / want);
        }
    std::printf("P[0][0] = %f, worst relative error %.2e: %s\n", P[0][0], worst, worst < 1e-5 ? "PASS" : "FAIL");
}
