#include "harness.cuh"

struct Line { int slope, intercept; };

__constant__ int weights[2][3] = {{1, 2, 1}, {-1, 0}};
__constant__ float taps[4];
__constant__ Line line = {3, -2};
__device__ int launches;
__device__ const short primes[] = {2, 3, 5, 7, 11};
__device__ float kept[32];
const int kOffset = 9;

__global__ void keep(const float *in)
{
    int t = threadIdx.x;
    for (int k = 0; k < 4; k++) kept[t] += taps[k] * in[t + k];
    if (t == 0) launches++;
}

__global__ void use(float *out)
{
    int t = threadIdx.x;
    out[t] = kept[31 - t] + weights[t % 2][t % 3] * primes[t % 5] + line.slope * t + line.intercept + launches + kOffset;
}

int main()
{
    const float host_taps[4] = {0.5f, -0.25f, 2, 1};
    cudaMemcpyToSymbol(taps, host_taps, sizeof host_taps);
    float *in = numbers<float>(35, -50, 50), *out = zeros<float>(32);
    keep<<<1, 32>>>(in);
    keep<<<1, 32>>>(in);
    use<<<1, 32>>>(out);
    show("out", out, 32);
}
