#include <cinttypes>
#include <cstdint>
#include <cstdio>

__device__ uint32_t draw(uint32_t &state) {
    state = state * 1664525u + 1013904223u;
    return state >> 17;
}

__global__ void throwDarts(int darts, uint32_t *hits) {
    const uint32_t id = blockIdx.x * blockDim.x + threadIdx.x;
    uint32_t state = id * 2654435761u, inside = 0;
    while (darts--) {
        uint32_t x = draw(state);
        uint32_t y = draw(state);
        inside += x * x + y * y < (1u << 30);
    }
    hits[id] = inside;
}

int main() {
    constexpr int blocks = 20, threads = 100, darts = 50;
    static uint32_t hits[blocks * threads];
    uint32_t *first, *copy;
    cudaMalloc(&first, sizeof(hits));
    cudaMalloc(&copy, sizeof(hits));
    throwDarts<<<blocks, threads>>>(darts, first);
    cudaMemcpy(copy, first, sizeof(hits), cudaMemcpyDeviceToDevice);
    cudaMemcpy(hits, copy, sizeof(hits), cudaMemcpyDeviceToHost);

    auto share = [&](uint64_t count) { return double(count) / (blocks * threads * darts); };
    uint64_t total = 0;
    for (auto h : hits) total += h;
    printf("%" PRIu64 " hits: pi is about %.5f\n", total, 4 * share(total));
}
