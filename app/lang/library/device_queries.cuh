// clang-format off
// What the runtime tells of the device and of kernels, and settings that change nothing here. What does not depend on the
// capability is as on an H100. The macros are runtime.cuh's.
enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ, cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize, cudaDevAttrMaxPitch, cudaDevAttrMaxRegistersPerBlock,
  cudaDevAttrClockRate, cudaDevAttrTextureAlignment, cudaDevAttrGpuOverlap, cudaDevAttrMultiProcessorCount,
  cudaDevAttrKernelExecTimeout, cudaDevAttrIntegrated, cudaDevAttrCanMapHostMemory, cudaDevAttrComputeMode,
  cudaDevAttrConcurrentKernels = 31, cudaDevAttrEccEnabled, cudaDevAttrPciBusId, cudaDevAttrPciDeviceId, cudaDevAttrUnifiedAddressing = 41,
  cudaDevAttrStreamPrioritiesSupported = 78, cudaDevAttrPageableMemoryAccess = 88, cudaDevAttrCooperativeLaunch = 95,
  cudaDevAttrMemoryPoolsSupported = 115, cudaDevAttrMemoryClockRate = 36, cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrAsyncEngineCount, cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor, cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
  cudaDevAttrMaxRegistersPerMultiprocessor, cudaDevAttrManagedMemory, cudaDevAttrConcurrentManagedAccess = 89,
  cudaDevAttrMaxSharedMemoryPerBlockOptin = 97, cudaDevAttrMaxBlocksPerMultiprocessor = 106
};
__host__ int __attribute(int attribute);
__host__ const char* __device_name();
enum cudaComputeMode { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited, cudaComputeModeExclusiveProcess };
struct cudaUUID_t { char bytes[16]; };
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch, textureAlignment, sharedMemPerMultiprocessor, sharedMemPerBlockOptin;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], warpSize, regsPerBlock, clockRate, multiProcessorCount,
      memoryClockRate, memoryBusWidth, l2CacheSize, maxThreadsPerMultiProcessor, asyncEngineCount, major, minor,
      regsPerMultiprocessor, maxBlocksPerMultiProcessor, deviceOverlap, canMapHostMemory, concurrentKernels, ECCEnabled,
      unifiedAddressing, managedMemory, concurrentManagedAccess, cooperativeLaunch, integrated, computeMode,
      kernelExecTimeoutEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, isMultiGpuBoard, multiGpuBoardGroupID,
      hostNativeAtomicSupported, pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost,
      streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported, computePreemptionSupported,
      canUseHostPointerForRegisteredMem, cooperativeMultiDeviceLaunch, hostRegisterSupported, memoryPoolsSupported, clusterLaunch,
      singleToDoublePrecisionPerfRatio, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;
  size_t texturePitchAlignment, surfaceAlignment, reservedSharedMemPerBlock;
  int maxTexture1D, maxTexture1DMipmap, maxTexture1DLinear, maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3],
      maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap, maxTexture1DLayered[2], maxTexture2DLayered[3],
      maxTextureCubemapLayered[2], maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3],
      maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
  cudaUUID_t uuid;
};
API cudaSetDevice(int device) {
  if (device == 0) return __status();
  __remark("There is only device 0 here, so asking for another failed.");
  return __status(cudaErrorInvalidDevice);
}
API cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
API cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
API cudaDriverGetVersion(int* version) { return *version = CUDA_VERSION, cudaSuccess; }
API cudaRuntimeGetVersion(int* version) { return *version = CUDART_VERSION, cudaSuccess; }
API cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return device == 0 && (*value = __attribute(attribute)), cudaSetDevice(device);
}
API cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (device != 0) return cudaSetDevice(device);
#define A __attribute
  *properties = {"", 0, A(8), A(9), A(11), A(14), A(81), A(97), A(1), {A(2), A(3), A(4)}, {A(5), A(6), A(7)}, A(10), A(12), A(13),
                 A(16), A(36), A(37), A(38), A(39), A(40), A(75), A(76), A(82), A(106), 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 1, 1, 1, 1, 1, 1, 1, 1, A(75) >= 9, 2, A(75) >= 8 ? A(38) / 8 * 5 : 0, A(75) >= 8 ? 134217728 : 0, 32, 512, A(75) >= 8 ? 1024 : 0,
                 131072, 32768, 1 << 28, {131072, 65536}, {32768, 32768}, {131072, 65000, 2097120}, {32768, 32768}, {16384, 16384, 16384},
                 {8192, 8192, 32768}, 32768, {32768, 2048}, {32768, 32768, 2048}, {32768, 2046}, 32768, {131072, 65536}, {16384, 16384, 16384},
                 {32768, 2048}, {32768, 32768, 2048}, 32768, {32768, 2046}};
#undef A
  strcpy(properties->name, __device_name());
  size_t unused;
  return cudaMemGetInfo(&unused, &properties->totalGlobalMem);
}

template <class Kernel> API cudaFuncSetAttribute(Kernel kernel, cudaFuncAttribute attribute, int value);
template <class Kernel> API cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel kernel, int threads, size_t shared);
template <class Kernel>
API cudaOccupancyMaxPotentialBlockSize(int* grid, int* block, Kernel kernel, size_t shared = 0, int most = 0) {
  int best = 0;
  for (int threads = most > 0 ? most : __attribute(1), blocks; threads > 0; threads = (threads - 1) / 32 * 32) {
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared);
    if (blocks * threads > best) best = blocks * threads, *block = threads, *grid = blocks * __attribute(16);
  }
  return __status();
}
template <class Kernel> API cudaFuncSetCacheConfig(Kernel kernel, cudaFuncCache config) { return __status(); }
template <class Kernel>
API cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, Kernel kernel, int threads, size_t shared, unsigned flags) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared);
}
struct cudaFuncAttributes {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout;
};
__host__ int __static_shared_bytes(const void* kernel);
__host__ int __most_threads(const void* kernel);
// Registers are not known, so a kernel is said to have the usual 32.
template <class Kernel>
API cudaFuncGetAttributes(cudaFuncAttributes* about, Kernel kernel) {
  const int shared = __static_shared_bytes((const void*)kernel), most = __most_threads((const void*)kernel), version = 10 * __attribute(75) + __attribute(76);
  *about = {shared, 0, 0, most ? most : __attribute(1), 32, version, version, 0, __attribute(8) - shared, -1};
  return __status();
}
API cudaChooseDevice(int* device, const cudaDeviceProp* wish) { return cudaGetDevice(device); }
API cudaDeviceCanAccessPeer(int* can, int device, int peer) { return *can = 0, cudaSetDevice(device | peer); }
API cudaDeviceEnablePeerAccess(int peer, unsigned flags) { return __status(cudaErrorInvalidDevice); }
API cudaDeviceDisablePeerAccess(int peer) { return __status(cudaErrorInvalidDevice); }

enum cudaSharedMemConfig { cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte };
enum cudaSharedCarveout { cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1, cudaSharedmemCarveoutMaxShared = 100 };
API cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) { return __status(); }
API cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) { return *config = cudaSharedMemBankSizeFourByte, __status(); }
template <class Kernel> API cudaFuncSetSharedMemConfig(Kernel kernel, cudaSharedMemConfig config) { return __status(); }
cudaFuncCache __cache_config;
API cudaDeviceSetCacheConfig(cudaFuncCache config) { return __cache_config = config, __status(); }
API cudaDeviceGetCacheConfig(cudaFuncCache* config) { return *config = __cache_config, __status(); }
size_t __limits[3] = {1024, 8650752, 8388608};
API cudaDeviceSetLimit(cudaLimit limit, size_t value) { return __limits[limit] = value, __status(); }
API cudaDeviceGetLimit(size_t* value, cudaLimit limit) { return *value = __limits[limit], __status(); }
unsigned __device_flags;
API cudaSetDeviceFlags(unsigned flags) { return __device_flags = flags, __status(); }
API cudaGetDeviceFlags(unsigned* flags) { return *flags = __device_flags | cudaDeviceMapHost, __status(); }
API cudaThreadSetCacheConfig(cudaFuncCache config) { return cudaDeviceSetCacheConfig(config); }
API cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
API cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
#undef API
#undef ALLOCATOR
#undef FLAGS
#undef STREAM
