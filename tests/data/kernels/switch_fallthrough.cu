#include "harness.cuh"

__global__ void machine(const int *code, int *out)
{
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    int acc = t;
    for (int pc = 0; pc < 6; pc++) {
        switch (code[(t + pc) % 50]) {
        case 0: acc += 1;
        case 1: acc *= 2;
            break;
        case 2:
        case 3: {
            int half = acc / 2;
            if (half % 2) break;
            acc = half;
        }
        [[fallthrough]];
        default: acc -= 7;
        case -1: acc ^= 5;
            continue;
        case 2 + 2:
            switch (acc & 3) {
            case 0: acc += 100; break;
            case 1: out[t] = -acc; return;
            }
            break;
        }
        acc += 1000;
    }
    out[t] = acc;
}

int main()
{
    int *out = zeros<int>(96);
    machine<<<2, 48>>>(numbers<int>(50, -1, 6), out);
    show("out", out, 96);
}
