#include "harness.cuh"

__global__ void loops(int *out)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    int steps = 0;
    for (long long n = t + 1; n != 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;

    int digits = 0, rest = t * t;
    do {
        if (rest % 10 == 1) continue;
        digits++;
    } while (rest /= 10);

    int pairs = 0;
    for (int i = 0, j = t; i < j; i++, j -= 2) {
        if (i % 3 == 0) continue;
        for (int k = 0;; k++) {
            if (k * k > j) break;
            pairs += k;
        }
    }

    int factor = 2;
    while (true) {
        if (factor * factor > t) { factor = t; break; }
        else if (t % factor == 0) break;
        ++factor;
    }
    out[4 * t] = steps;
    out[4 * t + 1] = digits;
    out[4 * t + 2] = pairs;
    out[4 * t + 3] = factor;
}

int main()
{
    int *out = zeros<int>(320);
    loops<<<2, 40>>>(out);
    show("out", out, 320);
}
