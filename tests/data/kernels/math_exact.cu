// Functions whose results are defined to the last bit.
#include <math.h>
#include "harness.cuh"

__global__ void exact(const float *x, float *f, double *d, long long *n)
{
    int t = threadIdx.x;
    float v = x[t];
    float *o = f + t * 12;
    int exponent;
    o[0] = floorf(v);
    o[1] = ceilf(v);
    o[2] = truncf(v);
    o[3] = roundf(v);
    o[4] = rintf(v);
    o[5] = sqrtf(fabsf(v));
    o[6] = fmodf(v, 1.75f);
    o[7] = fminf(v, 2.0f);
    o[8] = ldexpf(v, t - 8);
    o[9] = frexpf(v, &exponent);
    o[10] = max(v, 0.5f);
    o[11] = fdimf(v, 1.0f);
    d[t * 4] = sqrt(fabs(v));
    d[t * 4 + 1] = sqrt(fabs((double)v));
    d[t * 4 + 2] = floor(v / 3.0);
    d[t * 4 + 3] = fmax(fmod((double)v, 0.3), -0.1);
    n[t * 6] = exponent;
    n[t * 6 + 1] = lroundf(v);
    n[t * 6 + 2] = abs(t - 9);
    n[t * 6 + 3] = min(t - 9, 3);
    n[t * 6 + 4] = min(t - 9, blockDim.x);
    n[t * 6 + 5] = llabs((t - 9) * 10000000000LL);
}

int main()
{
    float *f = zeros<float>(192);
    double *d = zeros<double>(64);
    long long *n = zeros<long long>(96);
    exact<<<1, 16>>>(numbers<float>(16, -30, 30, 4), f, d, n);
    show("f", f, 192, 12);
    show("d", d, 64, 4);
    show("n", n, 96, 6);
}
