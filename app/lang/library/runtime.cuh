// clang-format off
// The CUDA runtime. Work runs as soon as it is issued. Streams and events say what else would have been allowed.
enum cudaError {
  cudaSuccess = 0, cudaErrorInvalidValue = 1, cudaErrorMemoryAllocation = 2, cudaErrorInitializationError = 3,
  cudaErrorInvalidConfiguration = 9, cudaErrorInvalidPitchValue = 12, cudaErrorInvalidSymbol = 13,
  cudaErrorInvalidDevicePointer = 17, cudaErrorInvalidMemcpyDirection = 21, cudaErrorInsufficientDriver = 35,
  cudaErrorInvalidDeviceFunction = 98, cudaErrorNoDevice = 100, cudaErrorInvalidDevice = 101,
  cudaErrorNoKernelImageForDevice = 209, cudaErrorInvalidResourceHandle = 400, cudaErrorNotReady = 600,
  cudaErrorIllegalAddress = 700, cudaErrorLaunchOutOfResources = 701, cudaErrorLaunchTimeout = 702,
  cudaErrorAssert = 710, cudaErrorMisalignedAddress = 716, cudaErrorLaunchFailure = 719,
  cudaErrorNotSupported = 801, cudaErrorUnknown = 999
};
typedef cudaError cudaError_t;
enum cudaMemcpyKind {
  cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault
};
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual };
enum cudaFuncAttribute { cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout };
enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };
typedef struct CUstream_st* cudaStream_t;
struct CUevent_st { long recorded_at; bool is_timed; };
typedef CUevent_st* cudaEvent_t;

#define API __host__ cudaError_t
API cudaGetLastError();
API cudaPeekAtLastError();
API __status(cudaError_t error = cudaSuccess);  // records an error; one from a faulted kernel comes first
__host__ const char* cudaGetErrorString(cudaError_t error);
__host__ const char* cudaGetErrorName(cudaError_t error);
API cudaDeviceSynchronize();
API cudaDeviceReset();
API cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
API cudaThreadExit() { return cudaDeviceReset(); }

#define ALLOCATOR(name, more) API name(void** pointer, size_t bytes more); template <class T> API name(T** pointer, size_t bytes more);
#define FLAGS , unsigned flags = 0
#define STREAM , cudaStream_t stream = 0
ALLOCATOR(cudaMalloc, ) ALLOCATOR(cudaMallocManaged, FLAGS) ALLOCATOR(cudaMallocHost, FLAGS) ALLOCATOR(cudaHostAlloc, FLAGS)
ALLOCATOR(cudaMallocAsync, STREAM)
template <class T> API cudaMallocPitch(T** pointer, size_t* pitch, size_t bytes, size_t height);
template <class T> API cudaHostGetDevicePointer(T** on_device, void* on_host FLAGS) { return *on_device = (T*)on_host, __status(); }
API cudaFree(void* pointer);
API cudaFreeHost(void* pointer);
API cudaFreeAsync(void* pointer STREAM) { return cudaFree(pointer); }
API cudaHostRegister(void* pointer, size_t size FLAGS);
API cudaHostUnregister(void* pointer) { return __status(); }
API cudaMemPrefetchAsync(const void* pointer, size_t size, int device STREAM) { return __status(); }
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};
API cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device) { return __status(); }
API cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation place) { return __status(); }
API cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation place, unsigned flags STREAM) { return __status(); }
API cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes);

API cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
API cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind STREAM);
API cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t bytes, size_t height, cudaMemcpyKind kind);
API cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t bytes, size_t height, cudaMemcpyKind kind STREAM);
API cudaMemset(void* filled, int value, size_t bytes);
API cudaMemsetAsync(void* filled, int value, size_t bytes STREAM);
API cudaMemset2D(void* filled, size_t pitch, int value, size_t bytes, size_t height);
API __check_symbol(const void* address, bool gives_address = false);  // if not, a copy follows
template <class T>
API cudaMemcpyToSymbol(const T& symbol, const void* from, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpy((char*)&symbol + offset, from, size, kind);
}
template <class T>
API cudaMemcpyFromSymbol(void* to, const T& symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpy(to, (char*)&symbol + offset, size, kind);
}
template <class T>
API cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice STREAM) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpyAsync((char*)&symbol + offset, from, size, kind, stream);
}
template <class T>
API cudaGetSymbolAddress(void** address, const T& symbol) { return *address = (void*)&symbol, __check_symbol(&symbol, true); }
template <class T>
API cudaGetSymbolSize(size_t* size, const T& symbol) { return *size = sizeof symbol, __check_symbol(&symbol, true); }

__host__ cudaStream_t __new_stream(bool is_blocking);
__host__ long __record_event(cudaEvent_t event, cudaStream_t stream);  // gives the time
API cudaStreamCreateWithFlags(cudaStream_t* stream FLAGS) { return *stream = __new_stream(!(flags & 1)), __status(); }
API cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream); }
API cudaStreamDestroy(cudaStream_t stream) { return __status(); }
API cudaStreamSynchronize(cudaStream_t stream);
API cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
API cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event FLAGS);
API cudaEventCreate(cudaEvent_t* event FLAGS) { return *event = new CUevent_st{-1, !(flags & 2)}, __status(); }
API cudaEventCreateWithFlags(cudaEvent_t* event FLAGS) { return cudaEventCreate(event, flags); }
API cudaEventDestroy(cudaEvent_t event) { return __status(); }
API cudaEventRecord(cudaEvent_t event STREAM) {
  if (!__size_of_allocation(event)) return __status(cudaErrorInvalidResourceHandle);
  event->recorded_at = __record_event(event, stream);
  return __status();
}
API cudaEventSynchronize(cudaEvent_t event);
API cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
API cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  if (!__size_of_allocation(start) || !__size_of_allocation(stop) || start->recorded_at < 0 || stop->recorded_at < 0 ||
      !start->is_timed || !stop->is_timed) {
    return __status(cudaErrorInvalidResourceHandle);
  }
  *milliseconds = (stop->recorded_at - start->recorded_at) * 1e-6;
  return __status();
}

enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX, cudaDevAttrMaxBlockDimY, cudaDevAttrMaxBlockDimZ,
  cudaDevAttrMaxGridDimX, cudaDevAttrMaxGridDimY, cudaDevAttrMaxGridDimZ, cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrTotalConstantMemory, cudaDevAttrWarpSize, cudaDevAttrMaxPitch, cudaDevAttrMaxRegistersPerBlock,
  cudaDevAttrClockRate, cudaDevAttrTextureAlignment, cudaDevAttrGpuOverlap, cudaDevAttrMultiProcessorCount,
  cudaDevAttrMemoryClockRate = 36, cudaDevAttrGlobalMemoryBusWidth, cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor, cudaDevAttrAsyncEngineCount, cudaDevAttrComputeCapabilityMajor = 75,
  cudaDevAttrComputeCapabilityMinor, cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81,
  cudaDevAttrMaxRegistersPerMultiprocessor, cudaDevAttrManagedMemory, cudaDevAttrConcurrentManagedAccess = 89,
  cudaDevAttrMaxSharedMemoryPerBlockOptin = 97, cudaDevAttrMaxBlocksPerMultiprocessor = 106
};
__host__ int __attribute(int attribute);
__host__ const char* __device_name();
struct cudaDeviceProp {
  char name[256];
  size_t totalGlobalMem, sharedMemPerBlock, totalConstMem, memPitch, textureAlignment, sharedMemPerMultiprocessor, sharedMemPerBlockOptin;
  int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], warpSize, regsPerBlock, clockRate, multiProcessorCount,
      memoryClockRate, memoryBusWidth, l2CacheSize, maxThreadsPerMultiProcessor, asyncEngineCount, major, minor,
      regsPerMultiprocessor, maxBlocksPerMultiProcessor, deviceOverlap, canMapHostMemory, concurrentKernels, ECCEnabled,
      unifiedAddressing, managedMemory, concurrentManagedAccess, cooperativeLaunch, integrated, computeMode,
      kernelExecTimeoutEnabled, pciBusID, pciDeviceID, pciDomainID;
};
API cudaSetDevice(int device) { return __status(device == 0 ? cudaSuccess : cudaErrorInvalidDevice); }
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
                 A(16), A(36), A(37), A(38), A(39), A(40), A(75), A(76), A(82), A(106), 1, 1, 1, 1, 1, 1, 1, 1};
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
API cudaDeviceSetCacheConfig(cudaFuncCache config) { return __status(); }
API cudaDeviceSetLimit(cudaLimit limit, size_t value) { return __status(); }
API cudaSetDeviceFlags(unsigned flags) { return __status(); }
API cudaProfilerStart() { return __status(); }
API cudaProfilerStop() { return __status(); }
#undef API
#undef ALLOCATOR
#undef FLAGS
#undef STREAM
