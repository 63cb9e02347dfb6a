#include "harness.cuh"

__global__ void divide(const int *a, const int *b, long long *out)
{
    int t = threadIdx.x;
    int x = a[t], y = b[t] == 0 ? 5 : b[t];
    long long *o = &out[t * 12];
    o[0] = x / y;
    o[1] = x % y;
    o[2] = x / 4;
    o[3] = x >> 2;
    o[4] = x % 8;
    o[5] = x & 7;
    o[6] = (unsigned)x >> t;
    o[7] = (unsigned)x << t;
    o[8] = 1ULL << (t + 31);
    o[9] = (x * 1000000007LL) >> (2 * t);
    o[10] = x / (unsigned)y;
    o[11] = 0x80000001u >> (long long)t << 1;
}

int main()
{
    int *a = numbers<int>(32, -1000, 1000);
    int *b = numbers<int>(32, -9, 9);
    long long *out = zeros<long long>(32 * 12);
    divide<<<1, 32>>>(a, b, out);
    show("out", out, 32 * 12, 12);
}
