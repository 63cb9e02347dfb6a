// What the runtime tells of a kernel, and a kernel's settings.
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8,
  cudaFuncAttributePreferredSharedMemoryCarveout
};
enum cudaSharedCarveout {
  cudaSharedmemCarveoutDefault = -1,
  cudaSharedmemCarveoutMaxL1,
  cudaSharedmemCarveoutMaxShared = 100
};

template <class Kernel>
__host__ cudaError_t cudaFuncSetSharedMemConfig(Kernel kernel, cudaSharedMemConfig config) {
  return __status();
}
template <class Kernel>
__host__ cudaError_t cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute attribute, int value);
template <class Kernel>
__host__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads,
                                                                   size_t shared);
template <class Kernel>
__host__ cudaError_t cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel,
                                                        size_t shared = 0, int most = 0) {
  int best = 0;
  if (most <= 0) most = __attribute(cudaDevAttrMaxThreadsPerBlock);
  for (int threads = most, blocks; threads > 0; threads = (threads - 1) / 32 * 32) {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared);
    if (blocks * threads <= best) continue;
    best = blocks * threads;
    *block = threads;
    *grid = __attribute(cudaDevAttrMultiProcessorCount) * blocks;
  }
  return __status();
}
template <class Kernel>
__host__ cudaError_t cudaFuncSetCacheConfig(Kernel kernel, cudaFuncCache config) {
  return __status();
}
template <class Kernel>
__host__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel,
                                                                            int threads, size_t shared,
                                                                            unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared);
}

struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes,
      preferredShmemCarveout;
};
__host__ int __static_shared_bytes(const void* kernel);
__host__ int __most_threads(const void* kernel);
// Registers are not known, so a kernel is said to have the usual 32.
template <class Kernel>
__host__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* about, Kernel kernel) {
  const int shared = __static_shared_bytes((const void*)kernel);
  const int bound = __most_threads((const void*)kernel);
  const int most = bound ? bound : __attribute(cudaDevAttrMaxThreadsPerBlock);
  const int version =
      10 * __attribute(cudaDevAttrComputeCapabilityMajor) + __attribute(cudaDevAttrComputeCapabilityMinor);
  const int dynamic = __attribute(cudaDevAttrMaxSharedMemoryPerBlock) - shared;
  *about = {shared, 0, 0, most, 32, version, version, 0, dynamic, -1};
  return __status();
}
