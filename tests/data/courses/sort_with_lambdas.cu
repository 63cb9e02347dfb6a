// Odd-even sort in one block, written in the newer C++ style.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <utility>
#include <vector>

#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) throw std::runtime_error(cudaGetErrorString(e)); } while (0)

template <class T> __device__ bool after(T a, T b) { return a > b; }
template <> __device__ bool after<int>(int a, int b) { return abs(a) != abs(b) ? abs(a) > abs(b) : a > b; }

__global__ void oddEven(int *v, int n, int *swaps)
{
    int even = 0, odd = 0;
    auto order = [&, v](int i, int phase) {
        if (i + 1 >= n || !after(v[i], v[i + 1])) return;
        int held = v[i]; v[i] = v[i + 1]; v[i + 1] = held;
        ++(phase % 2 ? odd : even);
    };
    for (int phase = 0; phase < n; ++phase) {
        order(2 * threadIdx.x + phase % 2, phase);
        __syncthreads();
    }
    atomicAdd(swaps, even);
    atomicAdd(swaps + 1, odd);
}

int bySize(const void *a, const void *b)
{
    int x = *(const int *)a, y = *(const int *)b;
    return abs(x) != abs(y) ? abs(x) - abs(y) : x - y;
}

int main()
{
    int n = 100, spread = 500, calls = 0;
    std::vector<int> v(n), sorted(n);
    std::generate(begin(v), end(v), rand);
    std::transform(v.begin(), v.end(), v.begin(), [=, &calls](int x) { return ++calls, x % spread - spread / 2; });
    auto next = [calls]() mutable { return calls++; };
    next();
    std::pair<int, int> seen = std::make_pair(calls, next());
    try {
        int *d, *swaps, counts[2];
        CHECK(cudaMalloc(&d, n * sizeof(int)));
        CHECK(cudaMalloc(&swaps, sizeof counts));
        CHECK(cudaMemset(swaps, 0, sizeof counts));
        CHECK(cudaMemcpy(d, v.data(), n * sizeof(int), cudaMemcpyHostToDevice));
        oddEven<<<1, n / 2>>>(d, n, swaps);
        CHECK(cudaMemcpy(sorted.data(), d, n * sizeof(int), cudaMemcpyDeviceToHost));
        CHECK(cudaMemcpy(counts, swaps, sizeof counts, cudaMemcpyDeviceToHost));
        printf("%d even swaps, %d odd; %d %d\n", counts[0], counts[1], seen.first, seen.second);
    } catch (const std::exception &error) {
        printf("%s\n", error.what());
        return 1;
    }
    qsort(v.data(), n, sizeof(int), bySize);
    printf("%s: %d to %d\n", v == sorted ? "agrees" : "differs", sorted.front(), sorted.back());
}
