#include "harness.cuh"

__global__ void vote(const int *in, unsigned *out)
{
    int t = threadIdx.x, lane = t & 31, v = in[t];
    unsigned present = t < 32 ? 0xffffffffu : 0xffu;
    unsigned *o = out + 8 * t;
    unsigned odd = __ballot_sync(present, v & 1);
    o[0] = odd;
    o[1] = __popc(odd & ((1u << lane) - 1));
    o[2] = __all_sync(present, t < 36) != 0;
    o[3] = __any_sync(present, t == 37) != 0;
    o[4] = __uni_sync(present, t >= 16) != 0;
    if (v & 1) o[5] = __ballot_sync(odd, v > 4);
    else o[5] = __any_sync(present & ~odd, v == 8) != 0;
    o[6] = __match_any_sync(present, v);
    o[7] = __reduce_add_sync(present, v) * 100 + __reduce_max_sync(present, v);
}

int main()
{
    unsigned *out = zeros<unsigned>(320);
    vote<<<1, 40>>>(numbers<int>(40, 0, 9), out);
    show("out", out, 320);
}
