#include "harness.cuh"

#define WIDTH 8
#define HEIGHT (WIDTH / 2)
#define AT(r, c) ((r) * WIDTH + (c))
#define CARELESS_SQUARE(x) x * x
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define GLUE(a, b) a##b
#define TEXT(x) #x
#define EXPANDED_TEXT(x) TEXT(x)
#define SUM3(a, b, c) (a + b + c)
#define CALL(f, ...) f(__VA_ARGS__)
#define SWAP(a, b) \
    do {           \
        int t_ = a; \
        a = b;     \
        b = t_;    \
    } while (0)

#if defined(WIDTH) && HEIGHT * 2 == WIDTH && !defined NOTHING
#  define MODE 1
#elif WIDTH > 4
#  define MODE 2
#else
#  error "never reached"
#endif
#if 0
this isn't code
#endif
#undef HEIGHT
#define HEIGHT 3
#ifndef __CUDACC__
#error "nvcc defines this"
#endif

__host__ __device__ int side()
{
#ifdef __CUDA_ARCH__
    return __CUDA_ARCH__ >= 700 ? 1 : 2;
#else
    return 0;
#endif
}

__global__ void expand(int *out)
{
    int r = threadIdx.y, c = threadIdx.x, GLUE(value, 1) = r, value2 = c;
    if (c & 1) SWAP(value1, value2); else value1 += MODE;
    int *o = out + 4 * AT(r, c);
    o[0] = CARELESS_SQUARE(c + 1);
    o[1] = LARGER(LARGER(value1, 2), value2++);
    o[2] = CALL(SUM3, value1, value2, side());
#pragma unroll
    for (int k = 0; k < HEIGHT; k++) o[3] += __LINE__ + sizeof(TEXT(WIDTH)) + EXPANDED_TEXT(WIDTH)[0];
}

int main()
{
    int *out = zeros<int>(4 * WIDTH * HEIGHT);
    expand<<<1, dim3(WIDTH, HEIGHT)>>>(out);
    show("out", out, 4 * WIDTH * HEIGHT);
    printf("host side %d, %s\n", side(), TEXT(a  +  "b"));
}
