"""Adds two vectors with a CuPy RawKernel."""

import cupy as cp

add = cp.RawKernel(
    r"""
extern "C" __global__
void add(const float* x, const float* y, float* out, int n) {
    int i = blockDim.x * blockIdx.x + threadIdx.x;
    if (i < n) {
        out[i] = x[i] + y[i];
    }
}
""",
    "add",
)

n = 1000
x = cp.arange(n, dtype=cp.float32)
y = cp.ones(n, dtype=cp.float32)
out = cp.empty_like(x)
add(((n + 255) // 256,), (256,), (x, y, out, cp.int32(n)))  # grid, block, arguments
print(out[-1])
