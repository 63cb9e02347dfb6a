#pragma once
#include <sys/time.h>
#include "check.h"

inline double seconds()
{
    struct timeval now;
    gettimeofday(&now, NULL);
    return (double)now.tv_sec + (double)now.tv_usec * 1.e-6;
}

struct GpuStopwatch {
    cudaEvent_t from, to;
    GpuStopwatch() { TRY(cudaEventCreate(&from)); TRY(cudaEventCreate(&to)); }
    ~GpuStopwatch() { cudaEventDestroy(from); cudaEventDestroy(to); }
    void start() { cudaEventRecord(from, 0); }
    float stop()
    {
        float ms;
        cudaEventRecord(to, 0);
        cudaEventSynchronize(to);
        cudaEventElapsedTime(&ms, from, to);
        return ms;
    }
};
