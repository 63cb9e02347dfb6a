// Settings that change nothing in the results, and what the runtime says of them.
#include <cuda_profiler_api.h>
#include <nvtx3/nvToolsExt.h>

#include <cstdio>

__global__ void __launch_bounds__(128) stage(int* out) {
  __shared__ int tile[100];
  tile[threadIdx.x] = threadIdx.x * 3;
  __syncthreads();
  out[threadIdx.x] = tile[99 - threadIdx.x];
}

int main() {
  cudaFuncCache cache;
  cudaDeviceSetCacheConfig(cudaFuncCachePreferShared);
  cudaDeviceGetCacheConfig(&cache);
  printf("cache %d, %s\n", cache, cudaGetErrorName(cudaFuncSetCacheConfig(stage, cudaFuncCachePreferL1)));
  size_t limit;
  for (cudaLimit kind : {cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize})
    cudaDeviceGetLimit(&limit, kind), printf("limit %d is %zu\n", kind, limit);
  cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 25);
  cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
  printf("heap %zu\n", limit);

  cudaFuncAttributes about;
  cudaFuncGetAttributes(&about, stage);
  printf("shared %zu, local %zu, threads %d, versions %d %d, dynamic %d, carveout %d\n", about.sharedSizeBytes,
         about.localSizeBytes, about.maxThreadsPerBlock, about.ptxVersion, about.binaryVersion,
         about.maxDynamicSharedSizeBytes, about.preferredShmemCarveout);

  int least, greatest, priority;
  unsigned flags;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  cudaStream_t urgent;
  cudaStreamCreateWithPriority(&urgent, cudaStreamNonBlocking, -100);
  cudaStreamGetPriority(urgent, &priority);
  cudaStreamGetFlags(urgent, &flags);
  printf("priorities %d to %d, got %d, flags %u\n", least, greatest, priority, flags);

  int* out;
  cudaMallocManaged(&out, 100 * sizeof(int));
  cudaProfilerStart();
  nvtxRangePushA("stage");
  stage<<<1, 100, 0, urgent>>>(out);
  nvtxMarkA("launched");
  nvtxRangePop();
  cudaStreamSynchronize(urgent);
  printf("out %d %d, %s\n", out[0], out[99], cudaGetErrorString(cudaProfilerStop()));
}
