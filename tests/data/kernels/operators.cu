#include "harness.cuh"

__device__ bool note(int &trail, int digit, bool answer)
{
    trail = trail * 10 + digit;
    return answer;
}

__global__ void operators(const int *in, int *out, int n)
{
    int t = threadIdx.x, *o = out + t * 10;
    int a = t + 3, b, c, trail = 0;
    o[0] = t < n && in[t] > 0;
    o[1] = t >= n ? -1 : in[t];
    o[2] = note(trail, 1, t & 1) && note(trail, 2, t & 2) || note(trail, 3, t & 4);
    o[3] = trail;
    b = c = a++;
    o[4] = (b += 2, c -= b, b * c);
    a <<= 3; a |= 5; a ^= t; a &= ~8; a %= 37; a /= 2; a -= -t;
    o[5] = --a;
    o[6] = t & 3 == 3 | t << 1 + 1;
    o[7] = t < 4 ? 1 : t < 8 ? 2 : t < 12 ? 3 : 4;
    (t % 2 ? b : c) = 99;
    o[8] = b - c;
    o[9] = (t > 2 and not (t > 9)) or (t bitand 1) + (compl t xor 3) * (3 < t < 2);
}

int main()
{
    int *out = zeros<int>(160);
    operators<<<1, 16>>>(numbers<int>(10, -5, 5), out, 10);
    show("out", out, 160, 10);
}
