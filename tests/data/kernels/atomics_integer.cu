// Every result is the same in any order.
#include "harness.cuh"

__global__ void combine(const int *in, int *s, unsigned *u, unsigned long long *wide, long long *signed_wide)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, v = in[i];
    atomicAdd(&s[0], v);
    atomicSub(&s[1], v);
    atomicMin(&s[2], v);
    atomicMax(&s[3], v);
    atomicOr(&s[4], v & 0x155);
    atomicXor(&s[5], v);
    atomicExch(&s[6], 42);
    atomicCAS(&s[7], 0, 17);
    atomicAdd(u, 0x7fffffffu);
    atomicMax(u + 1, (unsigned)v);
    atomicMin(u + 2, (unsigned)v);
    atomicAnd(u + 3, ~(1u << (i % 20)));
    atomicInc(u + 4, 36);
    atomicDec(u + 5, 36);
    atomicAdd(wide, (unsigned long long)i << 33);
    atomicMax(wide + 1, (unsigned long long)v);
    atomicOr(wide + 2, 1ULL << (i % 50));
    atomicMin(signed_wide, v * 10000000000LL);
}

int main()
{
    const unsigned start[6] = {0, 0, 0xffffffffu, 0xffffffffu, 0, 100};
    int *s = zeros<int>(8);
    unsigned *u = upload(start, 6);
    unsigned long long *wide = zeros<unsigned long long>(3);
    long long *signed_wide = zeros<long long>(1);
    combine<<<3, 70>>>(numbers<int>(210, -1000, 1000), s, u, wide, signed_wide);
    show("s", s, 8);
    show("u", u, 6);
    show("wide", wide, 3);
    show("signed_wide", signed_wide, 1);
}
