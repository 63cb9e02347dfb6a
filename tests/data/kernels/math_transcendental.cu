#include <math.h>
#include "harness.cuh"

__global__ void singles(const float *x, float *out)
{
    float v = x[threadIdx.x];
    float *o = out + threadIdx.x * 20;
    o[0] = sinf(v);
    o[1] = cosf(v);
    o[2] = tanf(v / 2);
    o[3] = expf(v);
    o[4] = logf(v);
    o[5] = log2f(v);
    o[6] = log10f(v);
    o[7] = powf(v, 1.7f);
    o[8] = tanhf(v);
    o[9] = atan2f(v, -0.7f);
    o[10] = rsqrtf(v);
    o[11] = erff(v);
    o[12] = __expf(-v);
    o[13] = __sinf(v);
    o[14] = __logf(v);
    o[15] = __fdividef(1.1f, v);
    o[16] = exp2f(v);
    o[17] = hypotf(v, 1.3f);
    sincosf(2 * v, &o[18], &o[19]);
}

__global__ void doubles(const float *x, double *out)
{
    double v = x[threadIdx.x];
    double *o = out + threadIdx.x * 10;
    o[0] = sin(v * M_PI);
    o[1] = exp(-v);
    o[2] = log(v);
    o[3] = pow(v, 3);
    o[4] = asin(v / 3);
    o[5] = acos(v / 3);
    o[6] = atan(v);
    o[7] = cbrt(v);
    o[8] = sinh(v) / cosh(v);
    o[9] = log1p(v) - expm1(v);
}

int main()
{
    const float host[6] = {0.21f, 0.57f, 0.93f, 1.37f, 1.81f, 2.29f};
    float *x = upload(host, 6), *f = zeros<float>(120);
    double *d = zeros<double>(60);
    singles<<<1, 6>>>(x, f);
    doubles<<<1, 6>>>(x, d);
    show_rounded("f", f, 120, 10, 2);
    show_rounded("d", d, 60, 10, 8);
}
