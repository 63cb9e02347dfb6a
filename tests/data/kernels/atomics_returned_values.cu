// Each thread has a cell of its own, so the old values are certain.
#include "harness.cuh"

__global__ void olds(unsigned *cells, unsigned *out)
{
    unsigned t = threadIdx.x, *cell = cells + t, *o = out + 12 * t;
    o[0] = atomicInc(cell, 8);
    o[1] = atomicDec(cell, 5);
    o[2] = atomicCAS(cell, 5, 50);
    o[3] = atomicAdd(cell, t);
    o[4] = atomicSub(cell, 10);
    o[5] = atomicMin(cell, 45);
    o[6] = atomicMax(cell, 7);
    o[7] = atomicXor(cell, 0xf0);
    o[8] = atomicAnd(cell, 0x3c);
    o[9] = atomicOr(cell, t);
    o[10] = atomicExch(cell, t * t);
    o[11] = *cell;
}

__global__ void tickets(int *next, int *served) { served[atomicAdd(next, 1)] += 1; }

int main()
{
    unsigned *out = zeros<unsigned>(192);
    int *served = zeros<int>(90);
    olds<<<1, 16>>>(numbers<unsigned>(16, 0, 11), out);
    tickets<<<2, 45>>>(zeros<int>(1), served);
    show("out", out, 192, 12);
    show("served", served, 90, 30);
}
