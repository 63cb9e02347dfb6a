#include <stdio.h>
#include <stdlib.h>

#define BLUR_SIZE 2

__global__ void blurKernel(unsigned char *in, unsigned char *out, int w, int h) {
    int col = blockIdx.x*blockDim.x + threadIdx.x;
    int row = blockIdx.y*blockDim.y + threadIdx.y;
    if (col >= w || row >= h) return;

    int total = 0, seen = 0;
    for (int dy = -BLUR_SIZE; dy <= BLUR_SIZE; ++dy) {
        for (int dx = -BLUR_SIZE; dx <= BLUR_SIZE; ++dx) {
            int y = row + dy, x = col + dx;
            if (y > -1 && y < h && x > -1 && x < w) {
                total += in[y*w + x];
                ++seen;
            }
        }
    }
    out[row*w + col] = (unsigned char)(total/seen);
}

int main() {
    const int w = 76, h = 62;
    unsigned char *image = new unsigned char[w*h];
    unsigned char *blurred = new unsigned char[w*h]();
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            image[y*w + x] = (x - 38)*(x - 38) + (y - 31)*(y - 31) < 500 ? 255 : x;

    unsigned char *d_in, *d_out;
    cudaMalloc(&d_in, w*h);
    cudaMalloc(&d_out, w*h);
    cudaMemcpy(d_in, image, w*h, cudaMemcpyHostToDevice);
    dim3 dimGrid(ceil(w/16.0), ceil(h/16.0), 1);
    dim3 dimBlock(16, 16, 1);
    blurKernel<<<dimGrid, dimBlock>>>(d_in, d_out, w, h);
    cudaMemcpy(blurred, d_out, w*h, cudaMemcpyDeviceToHost);

    for (int y = 0; y < h; y += 3) {
        printf("%02d ", y);
        for (int x = 0; x < w; x++) putchar(" .:-=+*#%@"[blurred[y*w + x]*10/256]);
        puts("|");
    }
    cudaFree(d_in);
    cudaFree(d_out);
    delete[] image;
    delete[] blurred;
}
