#include "harness.cuh"

__device__ void exchange(int *a, int *b) { int kept = *a; *a = *b; *b = kept; }
__device__ void advance(const int **cursor, int by) { *cursor += by; }
__device__ int first_of(const void *bytes) { return *(const unsigned char *)bytes; }

__global__ void walk(const int *in, int *out, const int *optional)
{
    __shared__ int staged[16];
    int t = threadIdx.x, local = t * 11, other = -t;
    staged[t] = 1000 + t;
    __syncthreads();

    int *o = out + 8 * t;
    const int *p = in + t, *end = in + 32;
    *o++ = p[-1];
    advance(&p, 3);
    *o++ = *p + 2[p];
    *o++ = end - p;
    int sum = 0;
    while (p < end) sum += *p++;
    *o++ = sum;
    exchange(&local, &other);
    *o++ = local - other;
    const int *spaces[3] = {&local, &staged[15 - t], in + t};
    *o++ = *spaces[t % 3];
    *o++ = first_of((const char *)in + t);
    *o = optional != nullptr ? *optional : (int)((size_t)(in + t) % 16);
}

int main()
{
    int *out = zeros<int>(128);
    walk<<<1, 16>>>(numbers<int>(33, -500, 500) + 1, out, NULL);
    show("out", out, 128);
}
