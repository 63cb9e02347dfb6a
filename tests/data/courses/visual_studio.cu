
#include "cuda_runtime.h"
#include "device_launch_parameters.h"

#include <stdio.h>

cudaError_t multiplyOnGpu(int* product, const int* left, const int* right, unsigned int count);

__global__ void multiplyKernel(int* product, const int* left, const int* right)
{
    int i = threadIdx.x;
    product[i] = left[i] * right[i];
}

int main()
{
    const int count = 4;
    const int left[count] = { 3, 5, 7, 9 };
    const int right[count] = { 11, 13, 17, 19 };
    int product[count] = { 0 };

    cudaError_t status = multiplyOnGpu(product, left, right, count);
    if (status != cudaSuccess) {
        fprintf(stderr, "no product");
        return 1;
    }
    printf("product = {%d,%d,%d,%d}\n",
        product[0], product[1], product[2], product[3]);

    status = cudaDeviceReset();
    return status == cudaSuccess ? 0 : 1;
}

cudaError_t multiplyOnGpu(int* product, const int* left, const int* right, unsigned int count)
{
    int* dev_left = 0;
    int* dev_right = 0;
    int* dev_product = 0;
    cudaError_t status;

    status = cudaSetDevice(0);
    if (status != cudaSuccess) {
        fprintf(stderr, "no GPU");
        goto Error;
    }
    status = cudaMalloc((void**)&dev_product, count * sizeof(int));
    if (status != cudaSuccess) goto Error;
    status = cudaMalloc((void**)&dev_left, count * sizeof(int));
    if (status != cudaSuccess) goto Error;
    status = cudaMalloc((void**)&dev_right, count * sizeof(int));
    if (status != cudaSuccess) goto Error;
    status = cudaMemcpy(dev_left, left, count * sizeof(int), cudaMemcpyHostToDevice);
    if (status != cudaSuccess) goto Error;
    status = cudaMemcpy(dev_right, right, count * sizeof(int), cudaMemcpyHostToDevice);
    if (status != cudaSuccess) goto Error;

    multiplyKernel << <1, count >> > (dev_product, dev_left, dev_right);

    status = cudaGetLastError();
    if (status != cudaSuccess) {
        fprintf(stderr, "the launch gave: %s\n", cudaGetErrorString(status));
        goto Error;
    }
    status = cudaDeviceSynchronize();
    if (status != cudaSuccess) goto Error;
    status = cudaMemcpy(product, dev_product, count * sizeof(int), cudaMemcpyDeviceToHost);

Error:
    cudaFree(dev_product);
    cudaFree(dev_left);
    cudaFree(dev_right);

    return status;
}
