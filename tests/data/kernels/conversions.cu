#include "harness.cuh"

__global__ void convert(const float *x, const long long *big, long long *whole, double *real)
{
    int t = threadIdx.x;
    float v = x[t];
    long long *w = whole + t * 8;
    double *r = real + t * 6;
    int count = t;
    count *= 1.5;
    count += v;
    w[0] = (int)v;
    w[1] = (unsigned char)fabsf(v);
    w[2] = (short)big[t];
    w[3] = (unsigned)big[t];
    w[4] = (bool)(v / 1000);
    w[5] = count;
    w[6] = (long long)(v * 1e12);
    w[7] = int(v + 0.5f);
    r[0] = (float)big[t];
    r[1] = (double)(unsigned long long)big[t];
    r[2] = (float)(16777217 + t);
    r[3] = t / 3;
    r[4] = t / 3.0f;
    r[5] = v / 3.0;
}

int main()
{
    float *x = numbers<float>(16, -1000, 1000, 7);
    long long *big = bits<long long>(16), *whole = zeros<long long>(128);
    double *real = zeros<double>(96);
    convert<<<1, 16>>>(x, big, whole, real);
    show("whole", whole, 128);
    show("real", real, 96, 6);
}
