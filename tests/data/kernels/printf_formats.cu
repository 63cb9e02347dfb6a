#include "harness.cuh"

__global__ void formats(const float *x)
{
    int t = threadIdx.x, v = (t - 1) * 1234;
    float f = x[t];
    printf("%d a [%d] [%i] [%7d] [%-7d] [%07d] [%+d] [% d] [%.6d]\n", t, v, v, v, v, v, v, v, v);
    printf("%d b [%u] [%x] [%X] [%#x] [%o] [%08x] [%hd]\n", t, v, v, v, v, v, v, (short)v);
    printf("%d c [%ld] [%lld] [%llu] [%lx] [%lu]\n", t, v * 10000000L, v * 10000000LL, 1ULL << (61 + t), 255UL << 32, sizeof f);
    printf("%d d [%f] [%.2f] [%10.3f] [%-10.1f] [%+.0f] [%lf]\n", t, f, f, f, f, f, f / 3.0);
    printf("%d e [%e] [%.2E] [%g] [%G] [%a]\n", t, f, f, f, f, f);
    printf("%d f [%c] [%3c] [%s] [%8s] [%-8s] [%.2s] 100%%\t\"quoted\"\n", t, 'a' + t, 'Z', t ? "yes" : "no", "ab", "ab", "abcdef");
    if (t == 2) printf("no arguments\n");
}

int main()
{
    const float x[3] = {2.5f, -0.00001234f, 123456789.0f};
    formats<<<1, 3>>>(upload(x, 3));
    cudaDeviceSynchronize();
}
