#include <iostream>
#include <math.h>

__global__
void saxpy(int n, float a, float *x, float *y)
{
  int stride = blockDim.x * gridDim.x;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
    y[i] = a * x[i] + y[i];
}

int main(void)
{
  int N = 1<<17;
  float *x, *y;
  cudaMallocManaged(&x, N*sizeof(float));
  cudaMallocManaged(&y, N*sizeof(float));
  for (int i = 0; i < N; i++) {
    x[i] = i % 10;
    y[i] = 0.25f;
  }

  int device = -1, sms;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, device);
  saxpy<<<2 * sms, 128>>>(N, 2.5f, x, y);
  cudaDeviceSynchronize();

  float worst = 0.0f;
  for (int i = 0; i < N; i++)
    worst = fmax(worst, fabs(y[i] - (2.5f * (i % 10) + 0.25f)));
  std::cout << "Worst error: " << worst << ", y[7] = " << y[7] << std::endl;

  cudaFree(x);
  cudaFree(y);
  return 0;
}
