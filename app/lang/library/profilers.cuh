// The calls that mark a program up for a profiler. There is none here, so they do nothing.
__host__ cudaError_t cudaProfilerStart() { return __status(); }
__host__ cudaError_t cudaProfilerStop() { return __status(); }

enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum nvtxMessageType_t { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII };
struct __NvtxMessage {
  const char* ascii;
};
struct nvtxEventAttributes_t {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t messageType;
  __NvtxMessage message;
};
typedef uint64_t nvtxRangeId_t;

__host__ int nvtxRangePush(const char* text) { return 0; }
__host__ int nvtxRangePushA(const char* text) { return 0; }
__host__ int nvtxRangePushEx(const nvtxEventAttributes_t* about) { return 0; }
__host__ int nvtxMark(const char* text) { return 0; }
__host__ int nvtxMarkA(const char* text) { return 0; }
__host__ int nvtxMarkEx(const nvtxEventAttributes_t* about) { return 0; }
__host__ nvtxRangeId_t nvtxRangeStart(const char* text) { return 0; }
__host__ nvtxRangeId_t nvtxRangeStartA(const char* text) { return 0; }
__host__ nvtxRangeId_t nvtxRangeStartEx(const nvtxEventAttributes_t* about) { return 0; }
__host__ int nvtxRangePop() { return 0; }
__host__ void nvtxRangeEnd(nvtxRangeId_t range) {}
__host__ void nvtxNameOsThreadA(uint32_t thread, const char* name) {}
__host__ void nvtxNameCudaStreamA(cudaStream_t stream, const char* name) {}
