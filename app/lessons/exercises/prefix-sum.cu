// One block has a thread for each element. Make out[i] the sum of
// in[0] to in[i], in about log2(n) steps in shared memory.
//
// CASE 8
// CASE 100
// HIDDEN CASE 1
// HIDDEN CASE 777
// LIMIT global_loads 1
// LIMIT shared_loads 2.5
#include <cstdlib>

__global__ void scan(const int* in, int* out, int n) {
  __shared__ int run[1024];
  // BEGIN SOLUTION
  int t = threadIdx.x;
  run[t] = in[t];
  __syncthreads();
  for (int reach = 1; reach < n; reach *= 2) {
    int left = t >= reach ? run[t - reach] : 0;
    __syncthreads();
    run[t] += left;
    __syncthreads();
  }
  out[t] = run[t];
  // END SOLUTION
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  int* in;
  cudaMallocManaged(&in, n * sizeof(int));
  for (int i = 0; i < n; i++) in[i] = i * 5 % 9 + 1;
  int* out;
  cudaMallocManaged(&out, n * sizeof(int));
  for (int i = 0; i < n; i++) out[i] = -1;
  scan<<<1, n>>>(in, out, n);
  cudaDeviceSynchronize();
}
