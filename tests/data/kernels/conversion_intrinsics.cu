// Unlike a cast, these are defined out of range: they saturate.
#include "harness.cuh"

__global__ void convert(const float *x, long long *whole, float *real)
{
    int t = threadIdx.x;
    float v = x[t];
    long long *w = whole + t * 8;
    w[0] = __float2int_rn(v);
    w[1] = __float2int_rz(v);
    w[2] = __float2int_ru(v);
    w[3] = __float2int_rd(v);
    w[4] = __float2uint_rn(v);
    w[5] = __float_as_int(v);
    w[6] = __float_as_uint(v);
    w[7] = __double_as_longlong(v);
    real[t * 4] = __int_as_float(0x3f800000 + t);
    real[t * 4 + 1] = __saturatef(v);
    real[t * 4 + 2] = __int2float_rn(33554431 + t);
    real[t * 4 + 3] = (float)__longlong_as_double(__double_as_longlong(v) ^ (1LL << 52));
}

int main()
{
    const float x[12] = {0.5f, 1.5f, 2.5f, -0.5f, -1.5f, 0.25f, -7.75f, 3e9f, -3e9f, 5e9f, 100.49f, -0.0f};
    long long *whole = zeros<long long>(96);
    float *real = zeros<float>(48);
    convert<<<1, 12>>>(upload(x, 12), whole, real);
    show("whole", whole, 96);
    show("real", real, 48, 4);
}
