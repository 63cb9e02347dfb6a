#include <iomanip>
#include <iostream>
#include <vector>

#include "image.cuh"

#define gpuCheck(ans) { gpuAssert((ans), __FILE__, __LINE__); }
inline void gpuAssert(cudaError_t code, const char *file, int line, bool stop = true)
{
    if (code == cudaSuccess) return;
    std::cerr << cudaGetErrorName(code) << " at " << file << ":" << line << std::endl;
    if (stop) std::exit(code);
}

__global__ void toGray(const Pixel *color, uint8_t *gray, int width, int height)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < width and y < height) gray[y * width + x] = luminance(color[y * width + x]);
}

int main()
{
    const int width = 120, height = 45;
    std::vector<Pixel> color(width * height);
    for (int i = 0; i < (int)color.size(); ++i) color[i] = {uint8_t(i), uint8_t(i / width * 5), uint8_t(255 - i % 200)};
    std::vector<uint8_t> gray;
    gray.resize(color.size());

    Pixel *dColor;
    uint8_t *dGray;
    gpuCheck(cudaMalloc(&dColor, color.size() * sizeof(Pixel)));
    gpuCheck(cudaMalloc(&dGray, gray.size()));
    gpuCheck(cudaMemcpy(dColor, color.data(), color.size() * sizeof(Pixel), cudaMemcpyDefault));
    toGray<<<dim3(divUp(width, 32), divUp(height, 8)), dim3(32, 8)>>>(dColor, dGray, width, height);
    gpuCheck(cudaPeekAtLastError());
    gpuCheck(cudaMemcpy(gray.data(), dGray, gray.size(), cudaMemcpyDefault));

    unsigned long sum = 0;
    for (uint8_t g : gray) sum += g;
    for (int y = 0; y < height; y += 11) {
        std::cout << "row " << std::setfill('0') << std::setw(3) << y << std::setfill(' ') << ':';
        for (int x = 0; x < width; x += 17) std::cout << std::setw(4) << static_cast<int>(gray[y * width + x]);
        std::cout << "\n";
    }
    std::cout << "sum 0x" << std::hex << sum << std::dec << " = " << sum << ", same as the CPU: " << std::boolalpha
              << (gray[777] == luminance(color[777])) << std::endl;
    gpuCheck(cudaFree(dColor));
    gpuCheck(cudaFree(dGray));
}
