#include "harness.cuh"

__global__ void search(const int *table, int *out)
{
    int wanted = threadIdx.x, tries = 0, row, col;
again:
    tries++;
    for (row = 0; row < 6; row++)
        for (col = 0; col < 7; col++)
            if (table[row * 7 + col] == wanted) goto found;
    if (tries < 3) {
        wanted += 5;
        goto again;
    }
    out[threadIdx.x] = -1;
    goto done;
found:
    out[threadIdx.x] = tries * 100 + row * 10 + col;
done:
    __syncthreads();
    out[64 + threadIdx.x] = out[63 - threadIdx.x];
}

int main()
{
    int *out = zeros<int>(128);
    search<<<1, 64>>>(numbers<int>(42, 0, 70), out);
    show("out", out, 128);
}
