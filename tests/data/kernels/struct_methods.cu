#include "harness.cuh"

struct Gaussian {
    int re, im;
    __device__ Gaussian(int a, int b) : re(a), im(b) {}
    __device__ int norm() const { return re * re + im * im; }
    __device__ Gaussian operator*(const Gaussian &o) const { return Gaussian(re * o.re - im * o.im, re * o.im + im * o.re); }
    __device__ Gaussian &operator+=(const Gaussian &o)
    {
        this->re += o.re;
        im += o.im;
        return *this;
    }
};

__device__ bool operator==(Gaussian a, Gaussian b) { return a.re == b.re && a.im == b.im; }

class Stack {
public:
    __device__ void push(int v) { if (size < capacity()) items[size++] = v; }
    __device__ int &operator[](int i) { return items[i]; }
    __device__ int top() const { return size ? items[size - 1] : -1; }
    __device__ static int capacity() { return 4; }

private:
    int items[4];
    int size = 0;
};

__global__ void orbit(int *out)
{
    Gaussian c((int)threadIdx.x - 3, (int)threadIdx.y - 3), z(0, 0);
    Stack norms;
    int rounds = 0;
    do {
        z = z * z;
        z += c;
        norms.push(z.norm());
    } while (z.norm() < 100 && ++rounds < 6);
    norms[0] += 1;
    out[threadIdx.y * 7 + threadIdx.x] = norms.top() * 2 + (z == c);
}

int main()
{
    int *out = zeros<int>(49);
    orbit<<<1, dim3(7, 7)>>>(out);
    show("out", out, 49, 7);
}
