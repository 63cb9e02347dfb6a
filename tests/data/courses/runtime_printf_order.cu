// Which calls bring out a kernel's printf. The order of the lines is the result.
#include <stdio.h>

__global__ void speak(int step) { printf("device %d\n", step); }
__global__ void quiet() {}

int step = 0;

void launch()
{
    cudaDeviceSynchronize();
    speak<<<1, 1>>>(++step);
    printf("host %d: launched\n", step);
    fflush(stdout);
}

void after(const char *call)
{
    printf("host %d: after %s\n", step, call);
    fflush(stdout);
}

int main()
{
    int word = 0, *device, *spare, *pinned;
    cudaEvent_t event;
    cudaMalloc(&device, sizeof(int));
    cudaMalloc(&spare, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    cudaMemset(device, 0, sizeof(int));
    cudaEventCreate(&event);
    quiet<<<1, 1>>>();

    launch(); cudaDeviceSynchronize(); after("cudaDeviceSynchronize");
    launch(); cudaStreamSynchronize(0); after("cudaStreamSynchronize");
    launch(); cudaEventRecord(event); cudaEventSynchronize(event); after("cudaEventSynchronize");
    launch(); cudaMemcpy(&word, device, sizeof(int), cudaMemcpyDeviceToHost); after("cudaMemcpy to the host");
    launch(); cudaMemcpy(device, &word, sizeof(int), cudaMemcpyHostToDevice); after("cudaMemcpy to the device");
    launch(); cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost); after("cudaMemcpyAsync");
    launch(); cudaMemset(device, 0, sizeof(int)); after("cudaMemset");
    launch(); cudaGetLastError(); after("cudaGetLastError");
    launch(); quiet<<<1, 1>>>(); after("a second launch");
    launch(); cudaFree(spare); after("cudaFree");
    launch(); cudaDeviceReset(); after("cudaDeviceReset");
    launch(); after("nothing, and main returns");
}
