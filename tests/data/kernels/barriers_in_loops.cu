#include "harness.cuh"

__device__ void order(int *keys, int i, int j, bool rising)
{
    if (j > i && (keys[i] > keys[j]) == rising) {
        int kept = keys[i];
        keys[i] = keys[j];
        keys[j] = kept;
    }
    __syncthreads();
}

__global__ void bitonic(int *data)
{
    __shared__ int keys[128];
    int t = threadIdx.x;
    keys[t] = data[blockIdx.x * 128 + t];
    __syncthreads();
    for (int size = 2; size <= 128; size <<= 1)
        for (int gap = size >> 1; gap > 0; gap >>= 1) order(keys, t, t ^ gap, (t & size) == 0);
    if (blockIdx.x == 1) {
        int mirror = keys[127 - t];
        __syncthreads();
        keys[t] = mirror;
    }
    data[blockIdx.x * 128 + t] = keys[t];
}

int main()
{
    int *data = numbers<int>(256, -999, 999);
    bitonic<<<2, 128>>>(data);
    show("data", data, 256, 16);
}
