#include "harness.cuh"

__device__ int trace(const int m[][3], int n)
{
    int sum = 0;
    for (int i = 0; i < n; i++) sum += m[i][i];
    return sum;
}

__global__ void arrays(const int (*in)[4][5], int out[][6])
{
    int t = threadIdx.x;
    int m[3][3] = {{t, 1}, {2, t * t, 3}};
    int flat[2][2] = {1, 2, 3, t};
    int counts[5] = {};
    const char name[] = "lattice";
    int sorted[5];
    for (int k = 0; k < 5; k++) {
        int v = in[t / 4][t % 4][k], j = k;
        for (; j > 0 && sorted[j - 1] > v; j--) sorted[j] = sorted[j - 1];
        sorted[j] = v;
        counts[v % 5]++;
    }
    int digits = 0;
    for (int count : counts) digits = digits * 10 + count;
    out[t][0] = trace(m, 3);
    out[t][1] = flat[t % 2][t / 2 % 2];
    out[t][2] = sorted[2];
    out[t][3] = digits;
    out[t][4] = name[t % sizeof name];
    out[t][5] = sizeof(m) / sizeof(m[0]) + sizeof(*in);
}

int main()
{
    int *out = zeros<int>(120);
    arrays<<<1, 20>>>((int (*)[4][5])numbers<int>(100, 0, 99), (int (*)[6])out);
    show("out", out, 120, 6);
}
