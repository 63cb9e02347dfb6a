// Now there are several blocks, and still a thread for each
// element. Make out[i] twice in[i].
//
// CASE 3 4
// CASE 5 8
// HIDDEN CASE 7 96
// LIMIT global_stores 1
#include <cstdlib>

__global__ void twice(const int* in, int* out) {
  // BEGIN SOLUTION
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 2 * in[i];
  // END SOLUTION
}

int main(int argc, char** argv) {
  int blocks = argc > 1 ? atoi(argv[1]) : 3, threads = argc > 2 ? atoi(argv[2]) : 4;
  int* in;
  cudaMallocManaged(&in, blocks * threads * sizeof(int));
  for (int i = 0; i < blocks * threads; i++) in[i] = i + 1;
  int* out;
  cudaMallocManaged(&out, blocks * threads * sizeof(int));
  for (int i = 0; i < blocks * threads; i++) out[i] = -1;
  twice<<<blocks, threads>>>(in, out);
  cudaDeviceSynchronize();
}
