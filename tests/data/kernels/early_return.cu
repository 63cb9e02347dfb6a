#include "harness.cuh"

__device__ int find(const int *sorted, int n, int key)
{
    int low = 0, high = n - 1;
    while (low <= high) {
        int middle = (low + high) / 2;
        if (sorted[middle] == key) return middle;
        if (sorted[middle] < key) low = middle + 1;
        else high = middle - 1;
    }
    return -1;
}

__device__ void record(int *slot, int value)
{
    if (value < 0) return;
    *slot = value + 1;
}

__global__ void lookup(const int *sorted, const int *keys, int *out, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    if (keys[i] % 7 == 0) {
        out[i] = -7;
        return;
    }
    record(out + i, find(sorted, 30, keys[i]));
}

int main()
{
    int sorted[30];
    for (int i = 0; i < 30; i++) sorted[i] = 2 * i + i / 4;
    int *out = zeros<int>(100);
    lookup<<<4, 32>>>(upload(sorted, 30), numbers<int>(100, 0, 70), out, 100);
    show("out", out, 100, 10);
}
