// Streams and events. Work runs as soon as it is issued, and these say what other orders would be allowed.
__host__ cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority);
__host__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags = 0) {
  return cudaStreamCreateWithPriority(stream, flags, 0);
}
__host__ cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithPriority(stream, 0, 0);
}
__host__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
__host__ cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags);
__host__ cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority);
__host__ cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least) *least = 0;
  if (greatest) *greatest = -5;
  return __status();
}
__host__ cudaError_t cudaStreamSynchronize(cudaStream_t stream);
__host__ cudaError_t cudaStreamQuery(cudaStream_t stream);
__host__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);

__host__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags = 0);
__host__ cudaError_t cudaEventCreate(cudaEvent_t* event, unsigned flags = 0) {
  return cudaEventCreateWithFlags(event, flags);
}
__host__ cudaError_t cudaEventDestroy(cudaEvent_t event);
__host__ cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = 0);
__host__ cudaError_t cudaEventSynchronize(cudaEvent_t event);
__host__ cudaError_t cudaEventQuery(cudaEvent_t event);
__host__ cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop);

// A callback runs at once too, between these two. `outcome` gets the error of the work before it.
__host__ cudaError_t __enter_callback(cudaStream_t stream, void* data, cudaError_t* outcome);
__host__ cudaError_t __leave_callback();
typedef void (*cudaHostFn_t)(void* data);
typedef void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void* data);
__host__ cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  cudaError_t outcome;
  if (const cudaError_t error = __enter_callback(stream, data, &outcome)) return error;
  if (outcome == cudaSuccess) function(data);
  return __leave_callback();
}
__host__ cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t function, void* data,
                                           unsigned flags = 0) {
  cudaError_t outcome;
  if (const cudaError_t error = __enter_callback(stream, data, &outcome)) return error;
  function(stream, outcome, data);
  return __leave_callback();
}
