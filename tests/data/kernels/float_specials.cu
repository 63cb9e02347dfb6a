#include <math.h>
#include "harness.cuh"

__global__ void specials(const float *x, float *real, int *flags)
{
    float a = x[threadIdx.x], b = x[threadIdx.y];
    int t = threadIdx.y * blockDim.x + threadIdx.x;
    float quotient = a / b;
    real[t * 4] = isnan(quotient) ? 777.0f : quotient;
    real[t * 4 + 1] = fmaxf(quotient, -2.0f);
    real[t * 4 + 2] = isnan(a + b) ? 777.0f : a + b;
    real[t * 4 + 3] = copysignf(3.0f, a);
    flags[t] = (a == b) + 2 * (quotient != quotient) + 4 * (quotient < 1) + 8 * (quotient >= 1) +
               16 * (isinf(quotient) != 0) + 32 * (isfinite(quotient) != 0) + 64 * (signbit(a) != 0) + 128 * !a;
}

int main()
{
    const float x[7] = {0.0f, -0.0f, 1.0f, 1e-40f, 3e38f, INFINITY, -INFINITY};
    float *real = zeros<float>(196);
    int *flags = zeros<int>(49);
    specials<<<1, dim3(7, 7)>>>(upload(x, 7), real, flags);
    show("real", real, 196, 4);
    show("flags", flags, 49, 7);
}
