//
// Jacobi sweeps on a cube
//
#include <stdlib.h>
#include <stdio.h>
#include <math.h>

#define IDX(i,j,k) ((i) + (j)*NX + (k)*NX*NY)

__global__ void sweep(int NX, int NY, int NZ, const double* __restrict__ u1, double* __restrict__ u2)
{
  int i = threadIdx.x + blockIdx.x*blockDim.x,
      j = threadIdx.y + blockIdx.y*blockDim.y,
      k = threadIdx.z + blockIdx.z*blockDim.z;

  if (i<NX && j<NY && k<NZ) {
    if (i==0 || i==NX-1 || j==0 || j==NY-1 || k==0 || k==NZ-1)
      u2[IDX(i,j,k)] = u1[IDX(i,j,k)];
    else
      u2[IDX(i,j,k)] = ( u1[IDX(i-1,j,k)] + u1[IDX(i+1,j,k)] + u1[IDX(i,j-1,k)]
                       + u1[IDX(i,j+1,k)] + u1[IDX(i,j,k-1)] + u1[IDX(i,j,k+1)] ) / 6.0;
  }
}

int main(int argc, const char **argv){
  int     NX=20, NY=18, NZ=14, REPEAT = (argc>1) ? (int) strtol(argv[1], NULL, 10) : 6, i, j, k;
  double  *h_u, *d_u1, *d_u2, *d_foo, rms = 0.0;
  size_t  bytes = sizeof(double) * NX*NY*NZ;

  h_u = (double *)malloc(bytes);
  for (k=0; k<NZ; k++) for (j=0; j<NY; j++) for (i=0; i<NX; i++)
    h_u[IDX(i,j,k)] = (i==0 || k==NZ-1) ? 1.0 : 0.0;

  cudaMalloc((void **)&d_u1, bytes);
  cudaMalloc((void **)&d_u2, bytes);
  cudaMemcpy(d_u1, h_u, bytes, cudaMemcpyHostToDevice);

  dim3 dimBlock = dim3(8,4,4);
  dim3 dimGrid  = dim3(1+(NX-1)/8, 1+(NY-1)/4, 1+(NZ-1)/4);
  for (i=0; i<REPEAT; i++) {
    sweep<<<dimGrid, dimBlock>>>(NX, NY, NZ, d_u1, d_u2);
    d_foo = d_u1; d_u1 = d_u2; d_u2 = d_foo;
  }
  cudaMemcpy(h_u, d_u1, bytes, cudaMemcpyDeviceToHost);

  for (i=0; i<NX*NY*NZ; i++) rms += h_u[i]*h_u[i];
  printf("Grid %d x %d x %d, rms after %d sweeps = %.12f \n", NX, NY, NZ, REPEAT, sqrt(rms/(NX*NY*NZ)));

  cudaFree(d_u1); cudaFree(d_u2); free(h_u);
  cudaDeviceReset();
}
