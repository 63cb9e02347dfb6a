// Pitches, properties and error strings.
#include <stdio.h>

#define FIXED(field) printf("%s = %lld\n", #field, (long long)p.field)
#define VARIES(field) printf("%s, this time = %lld\n", #field, (long long)p.field)
#define CODE(code) printf("%d %s: %s\n", (int)code, cudaGetErrorName(code), cudaGetErrorString(code))

int main()
{
    const size_t widths[] = {1, 200, 256, 512, 513, 1024, 4000, 4097};
    for (int i = 0; i < 8; i++) {
        void *rows;
        size_t pitch;
        cudaMallocPitch(&rows, &pitch, widths[i], 3);
        printf("width %zu: pitch %zu, address %% 256 = %zu\n", widths[i], pitch, (size_t)rows % 256);
        cudaFree(rows);
    }

    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    printf("name, this time = %s\n", p.name);
    VARIES(totalGlobalMem); VARIES(multiProcessorCount); VARIES(l2CacheSize); VARIES(memoryBusWidth);
    VARIES(asyncEngineCount); VARIES(ECCEnabled); VARIES(pciBusID); VARIES(pciDeviceID);
    FIXED(major); FIXED(minor); FIXED(warpSize); FIXED(maxThreadsPerBlock);
    FIXED(maxThreadsDim[0]); FIXED(maxThreadsDim[1]); FIXED(maxThreadsDim[2]);
    FIXED(maxGridSize[0]); FIXED(maxGridSize[1]); FIXED(maxGridSize[2]);
    FIXED(sharedMemPerBlock); FIXED(sharedMemPerBlockOptin); FIXED(sharedMemPerMultiprocessor);
    FIXED(regsPerBlock); FIXED(regsPerMultiprocessor); FIXED(maxThreadsPerMultiProcessor);
    FIXED(maxBlocksPerMultiProcessor); FIXED(totalConstMem); FIXED(memPitch); FIXED(textureAlignment);
    FIXED(concurrentKernels); FIXED(integrated); FIXED(canMapHostMemory); FIXED(unifiedAddressing);
    FIXED(managedMemory); FIXED(concurrentManagedAccess);

    int clock, memoryClock, driver, library;
    size_t unused, all;
    cudaDeviceGetAttribute(&clock, cudaDevAttrClockRate, 0);
    cudaDeviceGetAttribute(&memoryClock, cudaDevAttrMemoryClockRate, 0);
    cudaDriverGetVersion(&driver);
    cudaRuntimeGetVersion(&library);
    cudaMemGetInfo(&unused, &all);
    printf("this time: clocks %d and %d, versions %d and %d, %zu of %zu bytes free\n", clock, memoryClock, driver, library, unused, all);

    CODE(cudaSuccess); CODE(cudaErrorInvalidValue); CODE(cudaErrorMemoryAllocation);
    CODE(cudaErrorInitializationError); CODE(cudaErrorInvalidConfiguration); CODE(cudaErrorInvalidPitchValue);
    CODE(cudaErrorInvalidSymbol); CODE(cudaErrorInvalidDevicePointer); CODE(cudaErrorInvalidMemcpyDirection);
    CODE(cudaErrorInsufficientDriver); CODE(cudaErrorInvalidDeviceFunction); CODE(cudaErrorNoDevice);
    CODE(cudaErrorInvalidDevice); CODE(cudaErrorInvalidResourceHandle); CODE(cudaErrorNotReady);
    CODE(cudaErrorIllegalAddress); CODE(cudaErrorLaunchOutOfResources); CODE(cudaErrorLaunchTimeout);
    CODE(cudaErrorAssert); CODE(cudaErrorMisalignedAddress); CODE(cudaErrorLaunchFailure); CODE(cudaErrorUnknown);
    CODE((cudaError_t)12345);
}
