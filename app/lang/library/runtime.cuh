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
  cudaErrorCooperativeLaunchTooLarge = 720, cudaErrorPeerAccessAlreadyEnabled = 704, cudaErrorCudartUnloading = 4,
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
__host__ void __remark(const char* sentence);  // for the report's notes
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
API __hint_by_number() {
  __remark("CUDA 13 wants a cudaMemLocation in cudaMemPrefetchAsync and cudaMemAdvise, not a device's number. "
           "Here it runs as in older toolkits.");
  return __status();
}
API cudaMemPrefetchAsync(const void* pointer, size_t size, int device STREAM) { return __hint_by_number(); }
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly, cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy
};
API cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device) { return __hint_by_number(); }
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
API cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) { return cudaMemcpy(to, from, size, cudaMemcpyDefault); }
API cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size = 0 FLAGS) { return __status(); }

enum cudaMemoryType { cudaMemoryTypeUnregistered, cudaMemoryTypeHost, cudaMemoryTypeDevice, cudaMemoryTypeManaged };
struct cudaPointerAttributes { cudaMemoryType type; int device; void *devicePointer, *hostPointer; };
__host__ int __memory_type(const void* pointer);
API cudaPointerGetAttributes(cudaPointerAttributes* about, const void* pointer) {
  const int type = __memory_type(pointer);
  *about = {cudaMemoryType(type), type ? 0 : -2, type ? (void*)pointer : 0, type != 2 ? (void*)pointer : 0};
  return __status();
}

struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void* ptr; size_t pitch, xsize, ysize; };
struct cudaMemcpy3DParms { void* srcArray; cudaPos srcPos; cudaPitchedPtr srcPtr; void* dstArray; cudaPos dstPos; cudaPitchedPtr dstPtr; cudaExtent extent; cudaMemcpyKind kind; };
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) { return {pointer, pitch, width, height}; }
API cudaMalloc3D(cudaPitchedPtr* to, cudaExtent size) {
  *to = {0, 0, size.width, size.height};
  return cudaMallocPitch(&to->ptr, &to->pitch, size.width, size.height * size.depth);
}
API cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent size) {
  for (size_t z = 0; z < size.depth; ++z)
    if (const cudaError_t error = cudaMemset2D((char*)to.ptr + z * to.ysize * to.pitch, to.pitch, value, size.width, size.height)) return error;
  return __status();
}
char* __slice(cudaPitchedPtr all, cudaPos first, size_t z) { return (char*)all.ptr + ((first.z + z) * all.ysize + first.y) * all.pitch + first.x; }
API cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  for (size_t z = 0; z < copy->extent.depth; ++z)
    if (const cudaError_t error = cudaMemcpy2D(__slice(copy->dstPtr, copy->dstPos, z), copy->dstPtr.pitch, __slice(copy->srcPtr, copy->srcPos, z),
                                               copy->srcPtr.pitch, copy->extent.width, copy->extent.height, copy->kind)) return error;
  return __status();
}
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
API cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost STREAM) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpyAsync(to, (char*)&symbol + offset, size, kind, stream);
}
template <class T>
API cudaGetSymbolAddress(void** address, const T& symbol) { return *address = (void*)&symbol, __check_symbol(&symbol, true); }
template <class T>
API cudaGetSymbolSize(size_t* size, const T& symbol) { return *size = sizeof symbol, __check_symbol(&symbol, true); }

__host__ cudaStream_t __new_stream(bool is_blocking);
__host__ long __record_event(cudaEvent_t event, cudaStream_t stream);  // gives the time
unsigned __stream_flags[64];  // of the latest streams
API cudaStreamCreateWithFlags(cudaStream_t* stream FLAGS) { return *stream = __new_stream(!(flags & 1)), __stream_flags[(size_t)*stream % 64] = flags, __status(); }
API cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) { return *flags = __stream_flags[(size_t)stream % 64], __status(); }
API cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream); }
API cudaStreamDestroy(cudaStream_t stream) { return __status(); }
API cudaStreamSynchronize(cudaStream_t stream);
API cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
API cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event FLAGS);
int __priorities[64];  // of the latest streams. They change nothing here
API cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return __status();
}
API cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  cudaStreamCreateWithFlags(stream, flags);
  return __priorities[(size_t)*stream % 64] = priority > 0 ? 0 : priority < -5 ? -5 : priority, __status();
}
API cudaStreamGetPriority(cudaStream_t stream, int* priority) { return *priority = __priorities[(size_t)stream % 64], __status(); }
typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);
API cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) { return cudaStreamSynchronize(stream), function(data), __status(); }
API cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data FLAGS) { return function(stream, cudaStreamSynchronize(stream), data), __status(); }

API __launch(const void* kernel, dim3 shape, dim3 size, size_t shared, cudaStream_t stream, void** arguments, bool is_cooperative);
#define LAUNCHER(name, is_cooperative) template <class Kernel> \
  API name(Kernel kernel, dim3 grid, dim3 block, void** arguments, size_t shared = 0 STREAM) { return __launch((const void*)kernel, grid, block, shared, stream, arguments, is_cooperative); }
LAUNCHER(cudaLaunchKernel, false) LAUNCHER(cudaLaunchCooperativeKernel, true)
#undef LAUNCHER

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

// Profilers see nothing here.
API cudaProfilerStart() { return __status(); }
API cudaProfilerStop() { return __status(); }
enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };
struct __NvtxMessage { const char* ascii; };
struct nvtxEventAttributes_t { uint16_t version, size; uint32_t category; int32_t colorType; uint32_t color; int32_t messageType; __NvtxMessage message; };
typedef uint64_t nvtxRangeId_t;
#define NVTX(Result, name) __host__ Result nvtx##name(const char* text) { return Result(); } __host__ Result nvtx##name##A(const char* text) { return Result(); } \
  __host__ Result nvtx##name##Ex(const nvtxEventAttributes_t* about) { return Result(); }
NVTX(int, RangePush) NVTX(int, Mark) NVTX(nvtxRangeId_t, RangeStart)
#undef NVTX
__host__ int nvtxRangePop() { return 0; }
__host__ void nvtxRangeEnd(nvtxRangeId_t range) {}
__host__ void nvtxNameOsThreadA(uint32_t thread, const char* name) {}
__host__ void nvtxNameCudaStreamA(cudaStream_t stream, const char* name) {}
