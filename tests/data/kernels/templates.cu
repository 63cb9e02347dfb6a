#include "harness.cuh"

template <typename T>
__device__ T clamped(T v, T low, T high) { return v < low ? low : v > high ? high : v; }

template <class To, class From>
__device__ __forceinline__ To halved(From v) { return static_cast<To>(v) / 2; }

template <int N>
__device__ int power(int v) { return v * power<N - 1>(v); }
template <>
__device__ int power<0>(int) { return 1; }

template <typename T, int PER_THREAD, bool NEGATE = false>
__global__ void squash(const T *in, T *out, T limit)
{
    T held[PER_THREAD];
    for (int k = 0; k < PER_THREAD; k++) held[k] = clamped<T>(in[k * blockDim.x + threadIdx.x], 0, limit);
    T sum = 0;
    for (int k = 0; k < PER_THREAD; k++) sum += halved<T>(held[k]);
    if constexpr (NEGATE) sum = -sum;
    out[threadIdx.x] = sum + power<PER_THREAD>(threadIdx.x % 3);
}

int main()
{
    int *whole = zeros<int>(32);
    float *real = zeros<float>(32);
    squash<int, 4><<<1, 32>>>(numbers<int>(128, -20, 60), whole, 41);
    squash<float, 2, (3 > 2)><<<1, 32>>>(numbers<float>(64, -20, 60), real, 41.0f);
    show("whole", whole, 32);
    show("real", real, 32);
}
