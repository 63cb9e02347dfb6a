// Shallow, because a thread's stack is 1 KiB.
#include "harness.cuh"

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
__device__ bool odd(unsigned n);
__device__ bool even(unsigned n) { return n == 0 || odd(n - 1); }
__device__ bool odd(unsigned n) { return n != 0 && even(n - 1); }

__device__ int tree_sum(const int *v, int n)
{
    if (n == 1) return v[0];
    int left = tree_sum(v, n / 2);
    return 2 * left + tree_sum(v + n / 2, n - n / 2);
}

__global__ void recurse(const int *in, int *out)
{
    int t = threadIdx.x;
    out[4 * t] = fibonacci(t % 8);
    out[4 * t + 1] = gcd(t * 6, 84);
    out[4 * t + 2] = even(t % 7);
    out[4 * t + 3] = tree_sum(in, t + 1);
}

int main()
{
    int *out = zeros<int>(160);
    recurse<<<1, 40>>>(numbers<int>(40, -9, 9), out);
    show("out", out, 160);
}
