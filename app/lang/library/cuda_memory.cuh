// The CUDA runtime's memory: allocating, copying and setting it.
enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
};

__host__ cudaError_t cudaMalloc(void** pointer, size_t bytes);
template <class T>
__host__ cudaError_t cudaMalloc(T** pointer, size_t bytes);
__host__ cudaError_t cudaMallocManaged(void** pointer, size_t bytes, unsigned flags = 0);
template <class T>
__host__ cudaError_t cudaMallocManaged(T** pointer, size_t bytes, unsigned flags = 0);
__host__ cudaError_t cudaMallocHost(void** pointer, size_t bytes, unsigned flags = 0);
template <class T>
__host__ cudaError_t cudaMallocHost(T** pointer, size_t bytes, unsigned flags = 0);
__host__ cudaError_t cudaHostAlloc(void** pointer, size_t bytes, unsigned flags = 0);
template <class T>
__host__ cudaError_t cudaHostAlloc(T** pointer, size_t bytes, unsigned flags = 0);
__host__ cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream = 0);
template <class T>
__host__ cudaError_t cudaMallocAsync(T** pointer, size_t bytes, cudaStream_t stream = 0);
template <class T>
__host__ cudaError_t cudaMallocPitch(T** pointer, size_t* pitch, size_t bytes, size_t height);
template <class T>
__host__ cudaError_t cudaHostGetDevicePointer(T** on_device, void* on_host, unsigned flags = 0) {
  *on_device = (T*)on_host;
  return __status();
}
__host__ cudaError_t cudaFree(void* pointer);
__host__ cudaError_t cudaFreeHost(void* pointer);
__host__ cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream = 0);
__host__ cudaError_t cudaHostRegister(void* pointer, size_t size, unsigned flags = 0);
__host__ cudaError_t cudaHostUnregister(void* pointer);

// Hints about managed memory change nothing here.
__host__ cudaError_t __hint_by_number() {
  __remark(
      "CUDA 13 wants a cudaMemLocation in cudaMemPrefetchAsync and cudaMemAdvise, not a device's number. "
      "Here it runs as in older toolkits.");
  return __status();
}
__host__ cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device,
                                          cudaStream_t stream = 0) {
  return __hint_by_number();
}
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation {
  cudaMemLocationType type;
  int id;
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
__host__ cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice, int device) {
  return __hint_by_number();
}
__host__ cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                                   cudaMemLocation place) {
  return __status();
}
__host__ cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, cudaMemLocation place,
                                          unsigned flags, cudaStream_t stream = 0) {
  return __status();
}
__host__ cudaError_t cudaMemGetInfo(size_t* free_bytes, size_t* total_bytes);

__host__ cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind);
__host__ cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind,
                                     cudaStream_t stream = 0);
__host__ cudaError_t cudaMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                  size_t bytes, size_t height, cudaMemcpyKind kind);
__host__ cudaError_t cudaMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                                       size_t bytes, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream = 0);
__host__ cudaError_t cudaMemset(void* filled, int value, size_t bytes);
__host__ cudaError_t cudaMemsetAsync(void* filled, int value, size_t bytes, cudaStream_t stream = 0);
__host__ cudaError_t cudaMemset2D(void* filled, size_t pitch, int value, size_t bytes, size_t height);
__host__ cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device, size_t size) {
  return cudaMemcpy(to, from, size, cudaMemcpyDefault);
}
__host__ cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void* pointer, size_t size = 0,
                                              unsigned flags = 0) {
  return __status();
}

enum cudaMemoryType {
  cudaMemoryTypeUnregistered,
  cudaMemoryTypeHost,
  cudaMemoryTypeDevice,
  cudaMemoryTypeManaged
};
struct cudaPointerAttributes {
  cudaMemoryType type;
  int device;
  void *devicePointer, *hostPointer;
};
__host__ int __memory_type(const void* pointer);
__host__ cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* about, const void* pointer) {
  const int type = __memory_type(pointer);
  *about = {cudaMemoryType(type), type ? 0 : -2, type ? (void*)pointer : 0, type != 2 ? (void*)pointer : 0};
  return __status();
}

// Three dimensions, a slice at a time.
struct cudaExtent {
  size_t width, height, depth;
};
struct cudaPos {
  size_t x, y, z;
};
struct cudaPitchedPtr {
  void* ptr;
  size_t pitch, xsize, ysize;
};
struct cudaMemcpy3DParms {
  void* srcArray;
  cudaPos srcPos;
  cudaPitchedPtr srcPtr;
  void* dstArray;
  cudaPos dstPos;
  cudaPitchedPtr dstPtr;
  cudaExtent extent;
  cudaMemcpyKind kind;
};
cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) { return {width, height, depth}; }
cudaPos make_cudaPos(size_t x, size_t y, size_t z) { return {x, y, z}; }
cudaPitchedPtr make_cudaPitchedPtr(void* pointer, size_t pitch, size_t width, size_t height) {
  return {pointer, pitch, width, height};
}
__host__ cudaError_t cudaMalloc3D(cudaPitchedPtr* to, cudaExtent size) {
  *to = {0, 0, size.width, size.height};
  return cudaMallocPitch(&to->ptr, &to->pitch, size.width, size.height * size.depth);
}
__host__ cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent size) {
  for (size_t z = 0; z < size.depth; ++z) {
    char* slice = (char*)to.ptr + z * to.ysize * to.pitch;
    const cudaError_t error = cudaMemset2D(slice, to.pitch, value, size.width, size.height);
    if (error) return error;
  }
  return __status();
}
char* __slice(cudaPitchedPtr all, cudaPos first, size_t z) {
  return (char*)all.ptr + ((first.z + z) * all.ysize + first.y) * all.pitch + first.x;
}
__host__ cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* copy) {
  for (size_t z = 0; z < copy->extent.depth; ++z) {
    char* to = __slice(copy->dstPtr, copy->dstPos, z);
    char* from = __slice(copy->srcPtr, copy->srcPos, z);
    const cudaError_t error = cudaMemcpy2D(to, copy->dstPtr.pitch, from, copy->srcPtr.pitch,
                                           copy->extent.width, copy->extent.height, copy->kind);
    if (error) return error;
  }
  return __status();
}

// Variables on the device. Unless the call gives the address, a copy follows this check.
__host__ cudaError_t __check_symbol(const void* address, bool gives_address = false);
template <class T>
__host__ cudaError_t cudaMemcpyToSymbol(const T& symbol, const void* from, size_t size, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpy((char*)&symbol + offset, from, size, kind);
}
template <class T>
__host__ cudaError_t cudaMemcpyFromSymbol(void* to, const T& symbol, size_t size, size_t offset = 0,
                                          cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpy(to, (char*)&symbol + offset, size, kind);
}
template <class T>
__host__ cudaError_t cudaMemcpyToSymbolAsync(const T& symbol, const void* from, size_t size,
                                             size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                             cudaStream_t stream = 0) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpyAsync((char*)&symbol + offset, from, size, kind, stream);
}
template <class T>
__host__ cudaError_t cudaMemcpyFromSymbolAsync(void* to, const T& symbol, size_t size, size_t offset = 0,
                                               cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                               cudaStream_t stream = 0) {
  const cudaError_t error = __check_symbol(&symbol);
  return error ? error : cudaMemcpyAsync(to, (char*)&symbol + offset, size, kind, stream);
}
template <class T>
__host__ cudaError_t cudaGetSymbolAddress(void** address, const T& symbol) {
  *address = (void*)&symbol;
  return __check_symbol(&symbol, true);
}
template <class T>
__host__ cudaError_t cudaGetSymbolSize(size_t* size, const T& symbol) {
  *size = sizeof symbol;
  return __check_symbol(&symbol, true);
}
