#include "harness.cuh"

__device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }

__global__ void vectors(const float4 *in, const uchar4 *pixels, float4 *out, int2 *pairs, double2 *wide, uchar3 *rgb)
{
    int t = threadIdx.x;
    float4 v = in[t];
    float3 sum = make_float3(v.x, v.y, v.z) + float3{v.w, 1, 2};
    out[t] = make_float4(sum.z, sum.y, sum.x, v.w);
    out[t].w *= 2;
    uchar4 p = pixels[t];
    uint2 halves = make_uint2(p.x + p.y, p.z - p.w);
    short2 small = {(short)(p.x * 300), -4};
    pairs[t] = make_int2(halves.x + small.x, halves.y + small.y);
    wide[t] = make_double2(v.x / 3.0, alignof(float4) + alignof(float3) + alignof(int2));
    rgb[t] = make_uchar3(p.z, p.y + 200, p.x);
}

int main()
{
    float *in = numbers<float>(96, -99, 99, 4), *out = zeros<float>(96);
    unsigned char *pixels = bits<unsigned char>(96), *rgb = zeros<unsigned char>(72);
    int *pairs = zeros<int>(48);
    double *wide = zeros<double>(48);
    vectors<<<1, 24>>>((float4 *)in, (uchar4 *)pixels, (float4 *)out, (int2 *)pairs, (double2 *)wide, (uchar3 *)rgb);
    show("out", out, 96);
    show("pairs", pairs, 48);
    show("wide", wide, 48, 4);
    show("rgb", rgb, 72, 12);
}
