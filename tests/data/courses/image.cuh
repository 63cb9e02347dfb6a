#pragma once
#include <cstdint>

struct Pixel {
    uint8_t r, g, b;
};

__host__ __device__ inline uint8_t luminance(const Pixel &p) { return (77 * p.r + 150 * p.g + 29 * p.b) >> 8; }

inline unsigned divUp(unsigned a, unsigned b) { return a % b != 0 ? a / b + 1 : a / b; }
