#include <float.h>
#include <limits.h>
#include "harness.cuh"

struct Padded { char tag; double value; short count; };

__global__ void literals(long long *whole, double *real)
{
    int k = 0;
    whole[k++] = 0777;
    whole[k++] = 0b101101;
    whole[k++] = 1'000'000;
    whole[k++] = -0x80000000;
    whole[k++] = -2147483648;
    whole[k++] = 0xFFFFFFFF + 1;
    whole[k++] = 4294967295 + 1;
    whole[k++] = 'a' + '\n' + '\x41' + '\101' + '\0' + '\\' + '\'';
    whole[k++] = sizeof('a') + 10 * sizeof("four" "teen");
    whole[k++] = sizeof(long) * 100 + sizeof(size_t) * 10 + sizeof(void *);
    whole[k++] = sizeof(Padded) * 100 + alignof(Padded);
    whole[k++] = sizeof(float3) * 100 + sizeof(double2);
    whole[k++] = INT_MIN;
    whole[k++] = UINT_MAX;
    whole[k++] = LLONG_MAX;
    whole[k++] = "hello"[1] + true + CHAR_BIT + SHRT_MAX + UCHAR_MAX;
    k = 0;
    real[k++] = 0.1f;
    real[k++] = .1;
    real[k++] = 1e-3F;
    real[k++] = 5.E2;
    real[k++] = 0x1.8p-2;
    real[k++] = FLT_MAX;
    real[k++] = FLT_EPSILON + FLT_MIN;
    real[k++] = DBL_EPSILON;
}

int main()
{
    long long *whole = zeros<long long>(16);
    double *real = zeros<double>(8);
    literals<<<1, 1>>>(whole, real);
    show("whole", whole, 16, 1);
    show("real", real, 8, 1);
}
