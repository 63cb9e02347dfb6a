#include <cstddef>
#include <cstdint>
#include "harness.cuh"

namespace config {
constexpr int kSide = 6;
__host__ __device__ constexpr int area(int side) { return side * side; }
namespace detail { constexpr auto kBias = 2.5f; }
}
namespace {
using Index = std::size_t;
__device__ int scaled(int v, int by = 3) { return v * by; }
__device__ float scaled(float v) { return v / 4; }
__device__ int &larger(int &a, int &b) { return a > b ? a : b; }
}
using config::kSide;
constexpr int shadowed = 100;
static_assert(config::area(kSide) == 36, "six by six");

__global__ void __launch_bounds__(64) everyday(const std::int32_t *__restrict__ in, float *__restrict__ out)
{
    using namespace config::detail;
    const Index t{threadIdx.x};
    auto a = in[t];
    decltype(a) b = static_cast<int>(t) - 18;
    auto *row = out + t * 5;
    auto &first = row[0];
    larger(a, b) += 1;
    first = scaled(a) + scaled(b, 2);
    row[1] = scaled(kBias + a);
    int shadowed = 1;
    { int shadowed = 10; b += shadowed; }
    row[2] = shadowed + ::shadowed + b;
    if (auto rest = t % 4; rest > 1 and not (a < 0)) row[3] = rest; else row[3] = -1;
    row[4] = *reinterpret_cast<const std::uint8_t *>(const_cast<std::int32_t *>(in) + t);
}

int main()
{
    constexpr int n = config::area(kSide);
    auto out = zeros<float>(n * 5);
    everyday<<<1, n>>>(numbers<int>(n, -30, 30), out);
    show("out", out, n * 5, 5);
}
