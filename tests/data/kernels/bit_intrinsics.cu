#include "harness.cuh"

__global__ void twiddle(const unsigned *in, unsigned long long *out)
{
    int t = threadIdx.x;
    unsigned v = t == 0 ? 0 : in[t] >> t << (t / 2);
    unsigned long long w = (unsigned long long)v << t;
    unsigned long long *o = out + t * 16;
    o[0] = __popc(v);
    o[1] = __clz(v);
    o[2] = __ffs(v);
    o[3] = __brev(v);
    o[4] = __popcll(w);
    o[5] = __clzll(w);
    o[6] = __ffsll(w);
    o[7] = __brevll(w);
    o[8] = __umulhi(v, 0xdeadbeefu);
    o[9] = __mulhi(v, -77777);
    o[10] = __umul24(v, 321);
    o[11] = __mul24(t - 7, 1000);
    o[12] = __byte_perm(v, 0x11223344, 0x5140);
    o[13] = __funnelshift_l(v, in[t], t);
    o[14] = __umul64hi(w, 0xfedcba9876543210ULL);
    o[15] = __sad(t, 9, 100);
}

int main()
{
    unsigned long long *out = zeros<unsigned long long>(320);
    twiddle<<<1, 20>>>(bits<unsigned>(20), out);
    show("out", out, 320, 16);
}
