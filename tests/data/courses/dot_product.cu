#include "common/check.h"

#define smaller(a,b) (a<b?a:b)

const int N = 21 * 1000;
const int threadsPerBlock = 128;
const int blocksPerGrid = smaller( 24, (N+threadsPerBlock-1) / threadsPerBlock );

__global__ void dot( float *a, float *b, float *partial ) {
    __shared__ float cache[threadsPerBlock];
    float mine = 0;
    int tid = threadIdx.x + blockIdx.x * blockDim.x;
    while (tid < N) {
        mine += a[tid] * b[tid];
        tid += blockDim.x * gridDim.x;
    }
    cache[threadIdx.x] = mine;
    __syncthreads();

    int half = blockDim.x/2;
    while (half != 0) {
        if (threadIdx.x < half) cache[threadIdx.x] += cache[threadIdx.x + half];
        __syncthreads();
        half /= 2;
    }
    if (threadIdx.x == 0) partial[blockIdx.x] = cache[0];
}

int main( void ) {
    float *a = new float[N], *b = new float[N], partial[blocksPerGrid];
    float *dev_a, *dev_b, *dev_partial;
    TRY( cudaMalloc( (void**)&dev_a, N*sizeof(float) ) );
    TRY( cudaMalloc( (void**)&dev_b, N*sizeof(float) ) );
    TRY( cudaMalloc( (void**)&dev_partial, sizeof(partial) ) );
    for (int i=0; i<N; i++) { a[i] = i; b[i] = i*3; }
    TRY( cudaMemcpy( dev_a, a, N*sizeof(float), cudaMemcpyHostToDevice ) );
    TRY( cudaMemcpy( dev_b, b, N*sizeof(float), cudaMemcpyHostToDevice ) );

    dot<<<blocksPerGrid,threadsPerBlock>>>( dev_a, dev_b, dev_partial );

    TRY( cudaMemcpy( partial, dev_partial, sizeof(partial), cudaMemcpyDeviceToHost ) );
    float total = 0;
    for (int i=0; i<blocksPerGrid; i++) total += partial[i];
    printf( "GPU %.9g, formula %.9g\n", total, (N-1.0) * N * (2.0*N-1) / 2 );
    cudaFree( dev_a ); cudaFree( dev_b ); cudaFree( dev_partial );
    delete [] a;
    delete [] b;
}
