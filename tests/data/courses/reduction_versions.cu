#include <cstdio>
#include <numeric>
#include <vector>

__global__ void interleaved(int *in, int *out, unsigned n) {
    extern __shared__ int sdata[];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + tid;
    sdata[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (unsigned s = 1; s < blockDim.x; s *= 2) {
        if (tid % (2 * s) == 0) sdata[tid] += sdata[tid + s];
        __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = sdata[0];
}

__global__ void sequential(int *in, int *out, unsigned n) {
    extern __shared__ int sdata[];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + tid;
    sdata[tid] = i < n ? in[i] : 0;
    __syncthreads();
    for (unsigned s = blockDim.x / 2; s > 0; s >>= 1) {
        if (tid < s) sdata[tid] += sdata[tid + s];
        __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = sdata[0];
}

__global__ void shuffled(int *in, int *out, unsigned n) {
    static __shared__ int ofWarp[32];
    unsigned tid = threadIdx.x, i = blockIdx.x * blockDim.x + tid;
    int v = i < n ? in[i] : 0;
    for (int d = 16; d; d >>= 1) v += __shfl_down_sync(0xFFFFFFFF, v, d);
    if (tid % warpSize == 0) ofWarp[tid / warpSize] = v;
    __syncthreads();
    if (tid >= warpSize) return;
    v = tid < blockDim.x / warpSize ? ofWarp[tid] : 0;
    for (int d = 16; d; d >>= 1) v += __shfl_xor_sync(0xFFFFFFFF, v, d);
    if (tid == 0) out[blockIdx.x] = v;
}

int reduce(int version, const std::vector<int> &values) {
    const unsigned threads = 128;
    unsigned n = values.size();
    int *in, *out, total;
    cudaMalloc(&in, n * sizeof(int));
    cudaMemcpy(in, values.data(), n * sizeof(int), cudaMemcpyHostToDevice);
    while (n > 1) {
        unsigned blocks = (n + threads - 1) / threads;
        cudaMalloc(&out, blocks * sizeof(int));
        if (version == 0) interleaved<<<blocks, threads, threads * sizeof(int)>>>(in, out, n);
        else if (version == 1) sequential<<<blocks, threads, threads * sizeof(int)>>>(in, out, n);
        else shuffled<<<blocks, threads>>>(in, out, n);
        cudaFree(in);
        in = out;
        n = blocks;
    }
    cudaMemcpy(&total, in, sizeof(int), cudaMemcpyDeviceToHost);
    cudaFree(in);
    return total;
}

int main() {
    std::vector<int> values(20000);
    std::iota(values.begin(), values.end(), -5000);
    printf("CPU: %d\n", std::accumulate(values.begin(), values.end(), 0));
    for (int version = 0; version < 3; version++) printf("version %d: %d\n", version, reduce(version, values));
}
