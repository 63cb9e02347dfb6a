#include "harness.cuh"

__global__ void pass(bool flag, char letter, unsigned short small, int whole, size_t size, float real, double precise,
                     int3 corner, double *out)
{
    whole += threadIdx.x;  // each thread has its own copy
    corner.y *= threadIdx.x;
    double *o = out + 8 * threadIdx.x;
    o[0] = flag;
    o[1] = letter;
    o[2] = small;
    o[3] = whole;
    o[4] = size;
    o[5] = real;
    o[6] = precise;
    o[7] = corner.x + corner.y + corner.z;
}

int main()
{
    double *out = zeros<double>(32);
    int large = 70000;
    double fraction = 9.99;
    pass<<<1, 4>>>(large, 'q', large, fraction, -large, fraction, 0.1f, make_int3(1, 10, 100), out);
    show("out", out, 32);
}
