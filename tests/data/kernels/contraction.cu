// nvcc fuses a product into the sum that uses it, and rounds once. Each product here has one use.
#include "harness.cuh"

__global__ void fuse(const float *a, const float *b, const float *c, float *out)
{
    int t = threadIdx.x;
    const float *p = a + 8 * t, *q = b + 8 * t;
    float z = c[t];
    float *o = out + 8 * t;
    o[0] = p[0] * q[0] + z;
    o[1] = z + p[1] * q[1];
    o[2] = p[2] * q[2] - z;
    o[3] = z - p[3] * q[3];
    float sum = z;
    sum += p[4] * q[4];
    o[4] = sum;
    o[5] = __fadd_rn(__fmul_rn(p[5], q[5]), z);
    o[6] = fmaf(p[6], q[6], z);
    o[7] = p[7] * 0.1 + z;
}

__global__ void dot(const double *a, const double *b, double *out, int n)
{
    double sum = 0;
    for (int k = 0; k < n; k++) sum += a[threadIdx.x * n + k] * b[k];
    out[threadIdx.x] = sum;
}

int main()
{
    float *a = numbers<float>(256, -9999, 9999, 997);
    float *b = numbers<float>(256, -9999, 9999, 991);
    float *c = numbers<float>(32, -9999, 9999, 313);
    float *out = zeros<float>(256);
    fuse<<<1, 32>>>(a, b, c, out);
    show("out", out, 256);

    double *rows = numbers<double>(160, -9999, 9999, 997);
    double *column = numbers<double>(10, -9999, 9999, 991);
    double *sums = zeros<double>(16);
    dot<<<1, 16>>>(rows, column, sums, 10);
    show("sums", sums, 16, 4);
}
