// One block runs, with a thread for each element.
// Make out[i] the square of in[i].
//
// CASE 8
// CASE 40
// HIDDEN CASE 1024
// LIMIT global_stores 1
#include <cstdlib>

__global__ void square(const int* in, int* out) {
  // BEGIN SOLUTION
  int i = threadIdx.x;
  out[i] = in[i] * in[i];
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  int* in;
  cudaMallocManaged(&in, n * sizeof(int));
  for (int i = 0; i < n; i++) in[i] = i % 11 + 2;
  int* out;
  cudaMallocManaged(&out, n * sizeof(int));
  for (int i = 0; i < n; i++) out[i] = -1;
  square<<<1, n>>>(in, out);
  cudaDeviceSynchronize();
}
