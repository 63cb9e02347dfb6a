#include "harness.cuh"

__global__ void promote(const unsigned char *a, const signed char *b, const unsigned short *c, long long *out)
{
    int t = threadIdx.x;
    long long *o = out + t * 16;
    unsigned char u = a[t];
    signed char s = b[t];
    unsigned short w = c[t];
    bool flag = u & 6;
    o[0] = u + u;
    o[1] = ~u;
    o[2] = -w;
    o[3] = u << 8;
    o[4] = s * u;
    o[5] = s < u;
    o[6] = s + 1u;
    o[7] = s + 1ul;
    o[8] = flag + flag;
    o[9] = sizeof(u + s) * 100 + sizeof(+flag) * 10 + sizeof(t ? u : u);
    u += 200;
    o[10] = u;
    s >>= 1;
    o[11] = s;
    w *= 3;
    o[12] = w++;
    o[13] = (char)w;
    o[14] = -1L < 1u;
    o[15] = -1LL < 1ul;
}

int main()
{
    unsigned char *a = bits<unsigned char>(16);
    signed char *b = bits<signed char>(16);
    unsigned short *c = bits<unsigned short>(16);
    long long *out = zeros<long long>(256);
    promote<<<1, 16>>>(a, b, c, out);
    show("out", out, 256, 16);
}
