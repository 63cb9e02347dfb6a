#include <stdint.h>
#include "harness.cuh"

__device__ uint32_t scramble(uint32_t h)
{
    h ^= h >> 15;
    h *= 0x9E3779B1u;
    h += 0xFFFF0001u;
    return h ^ (h >> 13);
}

__global__ void wrap(const uint32_t *in, uint32_t *narrow, uint64_t *wide, int *buckets)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t h = scramble(in[i]);
    uint64_t state = h;
    for (int k = 0; k < 4; k++) state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    narrow[i] = 0u - h * h;
    wide[2 * i] = state;
    wide[2 * i + 1] = h * 4096u + (uint64_t)h * 4096u;
    atomicAdd(&buckets[h * 2654435761u % 13], 1);
}

int main()
{
    uint32_t *narrow = zeros<uint32_t>(64);
    uint64_t *wide = zeros<uint64_t>(128);
    int *buckets = zeros<int>(13);
    wrap<<<2, 32>>>(bits<uint32_t>(64), narrow, wide, buckets);
    show("narrow", narrow, 64);
    show("wide", wide, 128, 4);
    show("buckets", buckets, 13);
}
