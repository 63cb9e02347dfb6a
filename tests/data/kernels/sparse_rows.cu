// Indices that come from data: a sparse matrix times a vector, then a scatter.
#include "harness.cuh"

__global__ void multiply(const int *starts, const int *columns, const float *values, const float *x, float *y, int rows)
{
    for (int row = blockIdx.x * blockDim.x + threadIdx.x; row < rows; row += gridDim.x * blockDim.x) {
        float sum = 0.0f;
        for (int k = starts[row]; k < starts[row + 1]; ++k) sum += values[k] * x[columns[k]];
        y[row * 7 % rows] = sum;
    }
}

int main()
{
    int starts[101] = {0};
    for (int row = 0; row < 100; row++) starts[row + 1] = starts[row] + row * row % 6;
    int *columns = numbers<int>(starts[100], 0, 39);
    float *values = numbers<float>(starts[100], -40, 40, 8);
    float *x = numbers<float>(40, -40, 40, 4), *y = zeros<float>(100);
    multiply<<<2, 16>>>(upload(starts, 101), columns, values, x, y, 100);
    show("y", y, 100, 10);
}
